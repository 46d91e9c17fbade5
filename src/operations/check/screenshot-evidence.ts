/** Holds a page against the other goldens of its test, when its screenshot has failed. */
import { ownError } from '../../base/errors.js';
import { browserMarkup } from '../../capture/browser/target.js';
import { styledPage } from '../../capture/styles/styled-page.js';
import type { GoldenFile, Verdict } from '../../check/golden-kind.js';
import { HTML, compareHtml, htmlFile } from '../../check/kinds/html.js';
import { type Evidence, evidenceOf } from '../../check/kinds/screenshot-causes.js';
import { compareWithStyleGolden, preparedStyles, stylesFile } from '../../check/kinds/styles.js';
import type { Outcome } from '../../check/outcome.js';
import type { Target } from '../../check/policy.js';
import { prepare } from '../../page/prepare.js';
import { styleSettingsOf } from '../../style/parse-golden.js';

async function stylesNow(page: unknown, golden: GoldenFile): Promise<Verdict | undefined> {
  const { states, element, ...rules } = styleSettingsOf(golden.bytes);
  const styled = preparedStyles(await styledPage(page, { states }), rules);
  return element === styled.tree.settings.element ? compareWithStyleGolden(styled, golden) : undefined;
}

async function markupNow(page: unknown, golden: GoldenFile): Promise<Verdict> {
  const captured = { source: 'browser' as const, ...(await browserMarkup(page)) };
  return compareHtml(prepare(captured, HTML.recordedRules!(golden.bytes) ?? {}), golden);
}

/**
 * `earlier` are the outcomes of this test so far. A failed screenshot ends a test, so the goldens that have its name
 * and have not had their turn are tried too.
 */
export async function evidenceFor(page: unknown, { store, name }: Target, earlier: Outcome[]): Promise<Evidence> {
  const known = evidenceOf(earlier);
  const tryNow = async (
    kind: Outcome['kind'],
    fileOf: (name: string) => string,
    compare: (page: unknown, golden: GoldenFile) => Promise<Verdict | undefined>,
  ): Promise<Verdict | undefined> => {
    const checked = earlier.findLast((outcome) => outcome.kind === kind);
    if (checked && checked.status !== 'passed') return undefined;
    const file = fileOf(checked?.name ?? name);
    const bytes = store.read(file);
    if (!bytes) return undefined;
    // The evidence only explains a failure, and must not take its place.
    const verdict = await compare(page, { path: file, bytes }).catch((error: unknown) => void ownError(error));
    // What passed earlier and differs now was another state of the page.
    return checked && !verdict?.matches ? undefined : verdict;
  };

  const styled = await tryNow('styles', stylesFile, stylesNow);
  const styles = styled?.matches ? [] : (styled?.styles ?? (known.styles?.length ? known.styles : undefined));
  if (!styles) return {};
  const marked = await tryNow('html', htmlFile, markupNow);
  return {
    styles,
    markup: marked?.matches ? [] : (marked?.causes ?? (known.markup?.length ? known.markup : undefined)),
  };
}
