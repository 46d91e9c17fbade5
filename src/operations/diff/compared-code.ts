/** Which scripts and styles of a page a comparison of two sites looks at. */
import type { FoundMask } from '../../diff/calibrate/found-mask.js';
import type { PreparedPage } from '../../page/prepare.js';
import { type Rules, mergeRules } from '../../page/tree/rules.js';
import { attributeOf, findAll, rawText } from '../../page/tree/tree.js';
import { viewOfParsed } from '../../page/view/view.js';
import { type Both, both } from './sides.js';

/** A golden leaves these out. An app shell is compared too, since its scripts and assets are. */
export const COMPARED_TOO: Rules = {
  keep: ['script[src]', 'script[type="application/ld+json" i]', 'style'],
  allowBlank: true,
};

function inlineCode({ view }: PreparedPage): string {
  const scripts = findAll(view.page.document, (element) => element.name === 'script' && !attributeOf(element, 'src'));
  return scripts.map(rawText).join('\n');
}

/** For pages that are equal otherwise. Inline scripts hold tokens and build ids, so they get a note and no verdict. */
export function inlineScriptsDiffer(pages: Both<PreparedPage>, masks: FoundMask[]): boolean {
  if (inlineCode(pages[0]) === inlineCode(pages[1])) return false;
  const rules = mergeRules(pages[0].rules, { keep: ['script'], mask: masks.map(({ mask }) => mask) });
  const [before, after] = both((side) => viewOfParsed(pages[side].view.page, rules).text);
  return before !== after;
}
