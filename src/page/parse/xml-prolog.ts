/** What stands before the root element of an XML document. */
import { readDoctype } from './doctype.js';

const SPACE_COMMENT_OR_INSTRUCTION = /\s+|<!--[^]*?-->|<\?[^]*?\?>/y;
const DOCTYPE_WITH_SUBSET = /<!(DOCTYPE\s[^[>]*)\[([^]*?)\]\s*>/iy;

/** A processing instruction in canonical form. It is kept in a leaf of the kind `doctype`. */
export function instruction(content: string): string {
  return `<?${content.replace(/\s+/g, ' ').trim().replaceAll('?>', '?&gt;')}?>`;
}

/**
 * htmlparser2 ends a doctype at the first `>`, so the declarations inside one are moved behind it.
 * `<!DOCTYPE a [<!ENTITY b "c">]>` becomes `<!doctype a><?render-loop subset <!ENTITY b "c">?>`.
 */
export function withSubsetMovedOut(markup: string): string {
  let start = 0;
  SPACE_COMMENT_OR_INSTRUCTION.lastIndex = 0;
  while (SPACE_COMMENT_OR_INSTRUCTION.test(markup)) start = SPACE_COMMENT_OR_INSTRUCTION.lastIndex;
  DOCTYPE_WITH_SUBSET.lastIndex = start;
  const found = DOCTYPE_WITH_SUBSET.exec(markup);
  if (!found) return markup;
  const [whole, declaration, subset] = found;
  const moved = readDoctype(declaration!) + instruction(`render-loop subset ${subset}`);
  return markup.slice(0, start) + moved + markup.slice(start + whole.length);
}
