import { parseLoose } from '../../page/parse/parse-loose.js';
import { DEFAULT_MAX_DEPTH } from '../../page/tree/rules.js';
import { select } from '../../page/tree/select.js';
import { visibleText } from '../../page/tree/text.js';

const REFUSAL =
  /\b(?:(?:wrong|invalid|incorrect|bad) (?:user ?name|password|credentials|login)|(?:log.?in|sign.?in|authentication) (?:has )?failed|password (?:is|was) (?:wrong|incorrect|invalid))\b/i;
const WAY_OUT = /(?:log|sign).?(?:out|off)/i;

/** Why the page after a login shows that it failed, if it does. The selector of the manifest has the last word. */
export function refusalOn(markup: string, expected: string | undefined): string | undefined {
  if (!expected && WAY_OUT.test(markup)) return undefined;
  const document = parseLoose(markup, DEFAULT_MAX_DEPTH);
  if (expected) {
    return select(document, expected).length > 0 ? undefined : `the next page has no ${JSON.stringify(expected)}`;
  }
  for (const code of select(document, 'script, style, template, [hidden]')) code.children = [];
  const words = REFUSAL.exec(visibleText(document));
  return words ? `the next page says ${JSON.stringify(words[0])}` : undefined;
}
