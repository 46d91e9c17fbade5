import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { html } from 'parse5';
import { type TagTraits, intern, traitsOf } from '../tree/tag-traits.js';
import type { Attribute } from '../tree/tree.js';

/** A start or end tag. Equal tags of a page share one, so its attributes must not be changed. */
export interface Tag {
  readonly name: string;
  /** Those that it has in HTML. */
  readonly traits: TagTraits;
  /** parse5's number for the name. */
  readonly id: html.TAG_ID;
  readonly attributes: Attribute[];
  readonly isEndTag: boolean;
  readonly selfClosing: boolean;
  /** In the markup, with its angle brackets. */
  readonly length: number;
}

const NAME = /[^ \t\n\f/>]*/y;
const STARTS_XML_NAME = /[_:\u00c0-\uffff]/;
const ATTRIBUTE =
  /[ \t\n\f/]*([^ \t\n\f/>][^ \t\n\f/>=]*)(?:[ \t\n\f]*=[ \t\n\f]*(?:"([^"]*)"?|'([^']*)'?|([^ \t\n\f>]*)))?/y;
const END = /[ \t\n\f/]*>/y;
/** Up to this many attributes, searching the list for a repeated name is quicker than keeping a set. */
const FEW_ATTRIBUTES = 16;

export function decodeText(text: string): string {
  return text.includes('&') ? decodeHTML(text) : text;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
}

function hasRepeats(attributes: Attribute[]): boolean {
  for (let index = 1; index < attributes.length; index++) {
    for (let other = 0; other < index; other++) if (attributes[other]!.name === attributes[index]!.name) return true;
  }
  return false;
}

/** Of several attributes with one name, the first counts. */
function withoutRepeats(attributes: Attribute[]): Attribute[] {
  // A list that grew by `push` has room for seventeen more, which the tree would keep.
  if (attributes.length <= FEW_ATTRIBUTES && !hasRepeats(attributes)) return attributes.slice();
  const byName = new Map<string, Attribute>();
  for (const attribute of attributes) if (!byName.has(attribute.name)) byName.set(attribute.name, attribute);
  return [...byName.values()];
}

/** Reads the tags of one page as the HTML standard's tokenizer does. A page repeats its tags, so each is read once. */
export class TagScanner {
  private readonly tags = new Map<string, Tag>();
  private readonly names = new Map<string, string>();
  private readonly lowerCase: boolean;
  private readonly xmlNames: boolean;

  constructor({ lowerCase, xmlNames = false }: { lowerCase: boolean; xmlNames?: boolean }) {
    this.lowerCase = lowerCase;
    this.xmlNames = xmlNames;
  }

  /** Whether a name follows the `<` at `start`. */
  opensTag(markup: string, start: number): boolean {
    const first = markup[start + 1] === '/' ? start + 2 : start + 1;
    return isLetter(markup.charCodeAt(first)) || (this.xmlNames && STARTS_XML_NAME.test(markup.charAt(first)));
  }

  /** The tag whose `<` is at `start`. Null for a comment, a doctype, plain text, or a tag that never ends. */
  scan(markup: string, start: number): Tag | null {
    const close = this.opensTag(markup, start) ? markup.indexOf('>', start) : -1;
    if (close < 0) return null;
    const source = markup.slice(start, close + 1);
    const known = this.tags.get(source);
    if (known) return known;
    const tag = this.read(markup, start);
    // The tag is longer when that `>` stands inside a quoted value.
    if (tag?.length === source.length) this.tags.set(source, tag);
    return tag;
  }

  private read(markup: string, start: number): Tag | null {
    const isEndTag = markup[start + 1] === '/';
    const nameStart = start + (isEndTag ? 2 : 1);
    NAME.lastIndex = nameStart;
    NAME.test(markup);
    let at = NAME.lastIndex;
    const traits = traitsOf(this.inOwnCase(markup.slice(nameStart, at)), 'html');
    const { name } = traits;
    const attributes: Attribute[] = [];
    while (markup[at] !== '>') {
      ATTRIBUTE.lastIndex = at;
      const found = ATTRIBUTE.exec(markup);
      if (!found) break;
      at = ATTRIBUTE.lastIndex;
      const value = found[2] ?? found[3] ?? found[4] ?? '';
      attributes.push({
        name: this.attributeName(found[1]!),
        value: value.includes('&') ? decodeHTMLAttribute(value) : value,
      });
    }
    END.lastIndex = at;
    if (!END.test(markup)) return null;
    const end = END.lastIndex;
    const selfClosing = end - at > 1 && markup[end - 2] === '/';
    const id = html.getTagID(name);
    return { name, traits, id, attributes: withoutRepeats(attributes), isEndTag, selfClosing, length: end - start };
  }

  private inOwnCase(name: string): string {
    return this.lowerCase && /[A-Z]/.test(name) ? name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : name;
  }

  private attributeName(written: string): string {
    let name = this.names.get(written);
    if (name === undefined) {
      name = intern(this.inOwnCase(written));
      this.names.set(written, name);
    }
    return name;
  }
}
