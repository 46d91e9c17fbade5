/** The styles and the screenshot of a case, taken on the same visit as its markup. */
import { type RenderLoopError, ownError } from '../base/errors.js';
import { screenshotOfPage } from '../capture/browser/page-screenshot.js';
import { styledPage } from '../capture/styles/styled-page.js';
import type { Visit } from '../capture/visit/visit.js';
import { checkGolden } from '../check/check-golden.js';
import { SCREENSHOT, type Screenshot } from '../check/kinds/screenshot.js';
import { STYLES, preparedStyles } from '../check/kinds/styles.js';
import type { Outcome, Status } from '../check/outcome.js';
import type { Target } from '../check/policy.js';
import type { ScreenshotSettings } from '../config/config-file.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { StyledPage } from '../style/compare.js';
import type { CaseCheck } from './browser-keys.js';

export interface Drawing {
  /** Each is there if the case checks it. One that could not be taken does not stop the others. */
  styles?: StyledPage | RenderLoopError;
  screenshot?: Screenshot | RenderLoopError;
  /** How they stood to their goldens when they were taken. */
  statuses: Status[];
}

export interface DrawingRequest {
  checks: CaseCheck[];
  rules: Rules;
  /** The config's. */
  settings: ScreenshotSettings;
  target: Pick<Target, 'store' | 'name'>;
  timeout?: number;
}

/** Answers a question again when the page has gone. */
function remembered<Question, Answer>(ask: (question: Question) => Answer): (question: Question) => Answer {
  const answers = new Map<string, Answer>();
  return (question) => {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, ask(question));
    return answers.get(key)!;
  };
}

/** A target that is only read. Checking against it asks the open page for the rules and elements behind a failure. */
function trialTarget({ store, name }: DrawingRequest['target']): Target {
  return { name, update: 'none', store: { ...store, keepPending: (outcome) => outcome, clearPending() {} } };
}

async function takeStyles({ page }: Visit, request: DrawingRequest): Promise<[StyledPage, Outcome]> {
  const { reading, findRules } = await styledPage(page, { timeout: request.timeout });
  const styles = { reading, findRules: remembered(findRules!) };
  return [styles, await checkGolden(STYLES, preparedStyles(styles, request.rules), trialTarget(request.target))];
}

/** The whole page, or the root if that is one element. */
async function takePicture({ page }: Visit, request: DrawingRequest): Promise<[Screenshot, Outcome]> {
  const { rules, settings, target, timeout } = request;
  const { mask, limits } = mergeRules(rules, { mask: settings.mask });
  const options = { fullPage: true, timeout, ...settings, mask, maxPixels: limits?.maxPixels };
  const roots = rules.root === undefined ? undefined : page.locator(`css=${rules.root}`);
  const hasOneRoot = (await roots?.count().catch(() => 0)) === 1;
  const { namesAt, ...taken } = await screenshotOfPage(hasOneRoot ? roots : page, options, {
    ...target,
    update: 'all',
  });
  const shot = { ...taken, namesAt: namesAt && remembered(namesAt) };
  return [shot, await checkGolden(SCREENSHOT, shot, trialTarget(target))];
}

export async function draw(visit: Visit, request: DrawingRequest): Promise<Drawing> {
  const statuses: Status[] = [];
  const take = async <Taken>(
    check: CaseCheck,
    work: (visit: Visit, request: DrawingRequest) => Promise<[Taken, Outcome]>,
  ): Promise<Taken | RenderLoopError | undefined> => {
    if (!request.checks.includes(check)) return undefined;
    try {
      const [taken, { status }] = await work(visit, request);
      statuses.push(status);
      return taken;
    } catch (error) {
      statuses.push('failed');
      return ownError(error);
    }
  };
  // A screenshot scrolls through the page, which may load more of it.
  const styles = await take('styles', takeStyles);
  return { styles, screenshot: await take('screenshot', takePicture), statuses };
}
