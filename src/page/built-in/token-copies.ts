/** Hides the tokens of a page wherever else they stand in its attributes and its kept code. */
import { type Attribute, type Element, mapAttributes, walk, withValue } from '../tree/tree.js';
import { TOKEN } from './rules/forms.js';

/** A shorter token could stand in a value by chance. WordPress's and Moodle's are this long. */
const MIN_LENGTH = 10;

/** The first three characters at a position, as a small integer. */
function keyAt(text: string, at: number): number {
  return (
    ((text.charCodeAt(at) & 0xff) << 16) | ((text.charCodeAt(at + 1) & 0xff) << 8) | (text.charCodeAt(at + 2) & 0xff)
  );
}

/** Finds any number of tokens in one pass over a text. */
class TokenIndex {
  private readonly tokens = new Set<string>();
  private readonly lengthsByStart = new Map<number, Set<number>>();
  /** Spares most positions the look-up in the map. */
  private readonly startsWith = new Uint8Array(128);
  private shortest = Infinity;

  add(token: string): void {
    const key = keyAt(token, 0);
    this.tokens.add(token);
    this.lengthsByStart.set(key, (this.lengthsByStart.get(key) ?? new Set<number>()).add(token.length));
    this.startsWith[token.charCodeAt(0)] = 1;
    this.shortest = Math.min(this.shortest, token.length);
  }

  hideIn(text: string): string {
    let hidden = '';
    let done = 0;
    for (let at = 0; at <= text.length - this.shortest; at++) {
      const length = this.startsWith[text.charCodeAt(at) & 0x7f] === 1 ? this.longestAt(text, at) : 0;
      if (length === 0) continue;
      hidden += text.slice(done, at) + TOKEN;
      done = at + length;
      at = done - 1;
    }
    return done === 0 ? text : hidden + text.slice(done);
  }

  private longestAt(text: string, at: number): number {
    const lengths = this.lengthsByStart.get(keyAt(text, at));
    if (!lengths) return 0;
    let longest = 0;
    for (const length of lengths) {
      if (length > longest && at + length <= text.length && this.tokens.has(text.slice(at, at + length)))
        longest = length;
    }
    return longest;
  }
}

export function hideTokenCopies(document: Element, found: Set<string>): void {
  const tokens = [...found].filter((token) => token.length >= MIN_LENGTH && /^[ -~]+$/.test(token));
  if (tokens.length === 0) return;
  const index = new TokenIndex();
  for (const token of tokens) {
    index.add(token);
    index.add(encodeURIComponent(token));
    index.add(token.replaceAll('/', '\\/'));
  }
  const hide = (attribute: Attribute): Attribute => withValue(attribute, index.hideIn(attribute.value));
  walk(document, (node) => {
    if (node.kind !== 'element') {
      if (node.parent!.traits.code) node.value = index.hideIn(node.value);
    } else node.attributes = mapAttributes(node.attributes, hide, node);
  });
}
