import { type Attribute, type Element, findAll, withValue } from '../tree/tree.js';
import { TOKEN } from './v1-tokens.js';

/** A shorter token could stand in an attribute by chance. */
const MIN_LENGTH = 16;
const MAX_TOKENS = 8;

/** Hides the tokens of a page wherever else they stand. */
export function hideTokenCopies(document: Element, found: Set<string>): void {
  const tokens = [...found].filter((token) => token.length >= MIN_LENGTH).slice(0, MAX_TOKENS);
  if (tokens.length === 0) return;
  const holdsToken = ({ value }: Attribute): boolean =>
    value.length >= MIN_LENGTH && tokens.some((token) => value.includes(token));
  const hide = (value: string): string => tokens.reduce((text, token) => text.replaceAll(token, TOKEN), value);
  for (const element of findAll(document, ({ attributes }) => attributes.some(holdsToken))) {
    element.attributes = element.attributes.map((old) => withValue(old, hide(old.value)));
  }
}
