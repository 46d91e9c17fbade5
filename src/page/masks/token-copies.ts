import type { CanonicalTag } from './canonical-tag.js';
import { TOKEN } from './tokens.js';
import { type Attribute, type Element, findAll, withValue } from '../tree/tree.js';

/** A shorter token could stand in an attribute by chance. */
const MIN_LENGTH = 16;
const MAX_TOKENS = 8;

/** Hides the tokens of a page wherever else they stand. `tags` are its distinct start tags, in order. */
export function hideTokenCopies(document: Element, tags: CanonicalTag[]): void {
  const found = new Set<string>();
  for (const { tokens } of tags) {
    if (tokens) for (const token of tokens) if (token.length >= MIN_LENGTH && found.size < MAX_TOKENS) found.add(token);
  }
  for (const token of found) {
    const holds = ({ value }: Attribute): boolean => value.length >= token.length && value.includes(token);
    if (!tags.some(({ attributes }) => attributes.some(holds))) continue;
    for (const element of findAll(document, ({ attributes }) => attributes.some(holds))) {
      element.attributes = element.attributes.map((old) => withValue(old, old.value.replaceAll(token, TOKEN)));
      element.layout = null;
    }
  }
}
