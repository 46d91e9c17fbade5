/** Feeds a comparison with the cases of a suite. */
import { type RenderLoopError, attempt, codeOf, isRenderLoopError, ownError, usageError } from '../../base/errors.js';
import { mapLimited } from '../../base/limit-concurrency.js';
import { labelOf } from '../../capture/http/client.js';
import { checkStatus } from '../../capture/http/status.js';
import type { Browser } from '../../capture/visit/browser.js';
import type { WindowSettings } from '../../capture/visit/window.js';
import type { Context } from '../../config/context.js';
import { mergeRules } from '../../page/tree/rules.js';
import { CaseFetcher } from '../../suite/case-fetcher.js';
import type { Case } from '../../suite/manifest.js';
import { type SharedRequest, isPlainGet } from '../../suite/requests.js';
import type { Omitted } from '../../suite/walk/left-out.js';
import { markupOf, referencesOf } from '../../suite/walk/page-links.js';
import type { PathFilter } from '../../suite/walk/path-filter.js';
import type { Answer, Inspect, Site } from '../../suite/walk/site.js';
import { BATCH, type WalkOptions } from '../../suite/walk/walk.js';
import type { Comparison } from './comparison.js';
import { type Both, type Side, type Sides, both, onBoth } from './sides.js';

export interface SuiteCasesOptions extends WalkOptions {
  sides: Sides;
  comparison: Comparison;
  filter: PathFilter;
  request: SharedRequest;
  browser: Browser;
  /** For the cases that have no browser of their own. */
  window?: WindowSettings;
}

/** The cases of a suite on one side. */
class SuiteSide {
  readonly cases: Case[];
  readonly fetcher: CaseFetcher;
  private readonly site: Site;
  private readonly window: WindowSettings | undefined;

  constructor(context: Context, site: Site, options: SuiteCasesOptions) {
    const manifest = site.manifest!;
    this.site = site;
    this.cases = manifest.cases;
    this.window = options.window;
    this.fetcher = new CaseFetcher(context, site.folder ? { ...manifest, login: undefined } : manifest, options);
  }

  /** Throws where both sides would show the same for the wrong reason. */
  async answer(entry: Case, inspect?: Inspect): Promise<Answer> {
    const { site, fetcher } = this;
    const request = await fetcher.requestOf(entry);
    const label = labelOf(request);
    if (!URL.canParse(request.url) || new URL(request.url).origin !== site.root.origin)
      throw usageError(`${label} is on neither site. Make its URL relative, or leave it out with --exclude.`);

    const window = isPlainGet(entry) ? (entry.browser ?? this.window) : undefined;
    const answer = window
      ? // As in a suite, the page counts on which the browser ends.
        { ...(await site.draw({ ...request, ...window }, inspect)), location: undefined }
      : await fetcher.exchange(entry).then((response) => site.answerOf(response, response));
    if (entry.status === undefined && answer.holds === 'html') {
      const head = { status: answer.status, location: null, contentType: 'text/html; charset=utf-8', setCookies: [] };
      request.session.checkLogin?.({ url: request.url, label }, { ...head, body: Buffer.from(markupOf(answer)) });
    }
    return answer;
  }
}

/** The cases to fetch together from `start` on. One that sends something goes alone. */
function batchFrom(pairs: Both<Case>[], start: number): Both<Case>[] {
  const next = pairs.slice(start, start + BATCH);
  const firstSending = next.findIndex(([entry]) => !isPlainGet(entry));
  return firstSending < 0 ? next : next.slice(0, Math.max(1, firstSending));
}

function pathOf([{ url }]: Both<Case>): string {
  return url.replace(/^(?:https?:\/\/[^/]*)?\/?/, '/');
}

/** Answers what was left out. A form or a POST is sent once to each side. */
export async function compareSuiteCases(context: Context, options: SuiteCasesOptions): Promise<Omitted[]> {
  const { sides, comparison, filter, concurrency, maxPages, onProgress } = options;
  const suites = both((side) => new SuiteSide(context, sides.sites[side], options));
  const all = suites[0].cases.map((entry, index): Both<Case> => [entry, suites[1].cases[index]!]);
  const wanted = all.filter((entries) => filter.includes(pathOf(entries)));
  const taken = wanted.slice(0, maxPages);
  await onBoth((side) => suites[side].fetcher.logInFor(taken.map((entries) => entries[side])));

  const settle = async (entries: Both<Case>, answers: Both<Answer> | RenderLoopError): Promise<void> => {
    const [entry] = entries;
    if (codeOf(answers) === 'LOGIN') throw answers;
    if (isRenderLoopError(answers)) return comparison.fail(entry.id, answers);
    // The same error page on both sides is no equal page.
    const refusal = attempt(() => checkStatus(answers[1], 'On both sides it', entry.status));
    if (refusal && answers[0].status === answers[1].status) return comparison.fail(entry.id, refusal);
    const again = (side: Side, inspect?: Inspect): Promise<Answer> => suites[side].answer(entries[side], inspect);
    return comparison.add({
      name: entry.id,
      rules: mergeRules(context.project.rules, entry.rules),
      answers,
      references: both((side) => referencesOf(sides.sites[side], answers[side], { withLinks: false })),
      isExpected: !refusal,
      again: isPlainGet(entry) ? again : undefined,
    });
  };

  let done = 0;
  while (done < taken.length) {
    const batch = batchFrom(taken, done);
    // What a form changes on the earlier pages must not be taken for their noise.
    if (!isPlainGet(batch[0]![0])) await comparison.flush();
    const answers = await mapLimited(batch, concurrency, (entries) =>
      onBoth((side) => suites[side].answer(entries[side])).catch(ownError),
    );
    for (const [index, entries] of batch.entries()) await settle(entries, answers[index]!);
    done += batch.length;
    onProgress?.(done, taken.length);
  }
  const compared = new Set(taken);
  const rest = all.filter((entries) => !compared.has(entries)).map(pathOf);
  return rest.map((path) => ({ path, why: filter.includes(path) ? 'limit' : 'excluded' }));
}
