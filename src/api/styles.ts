import { type StyleCause, publicCause } from '../style/causes.js';
import { compareStyledPages } from '../style/compare.js';
import type { Rules } from '../page/tree/rules.js';
import { readRules } from './rules.js';

export interface StyleComparison {
  identical: boolean;
  /** Never empty when the styles differ. */
  causes: StyleCause[];
}

/**
 * How the computed styles of a page changed. Each side is a browser page or locator, or a copy from `freezePage`.
 * Rules are named where `page` is live, in Chromium.
 * @example const { causes } = await compareStyles(await freezePage(page, { styles: true }), otherPage);
 */
export async function compareStyles(before: unknown, page: unknown, rules?: Rules): Promise<StyleComparison> {
  const checked = readRules(rules, 'compareStyles');
  const { styledPair } = await import('../capture/styles/styled-page.js');
  const causes = await compareStyledPages(...(await styledPair([before, page])), checked);
  return { identical: causes.length === 0, causes: causes.map(publicCause) };
}
