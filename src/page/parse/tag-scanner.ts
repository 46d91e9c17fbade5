import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { html } from 'parse5';
import { intern } from '../tree/tag-traits.js';
import type { Attribute } from '../tree/tree.js';

/** A start or end tag. Equal tags of a page share one, so its attributes must not be changed. */
export interface Tag {
  readonly name: string;
  /** parse5's number for the name. */
  readonly id: html.TAG_ID;
  readonly attributes: Attribute[];
  readonly isEndTag: boolean;
  readonly selfClosing: boolean;
  /** In the markup, with its angle brackets. */
  readonly length: number;
}

const HTML_NAME = /\/?[a-zA-Z][^ \t\n\f/>]*/y;
const XML_NAME = /\/?[a-zA-Z_:\u00c0-\uffff][^ \t\n\f/>]*/y;
const ATTRIBUTE =
  /[ \t\n\f/]*([^ \t\n\f/>][^ \t\n\f/>=]*)(?:[ \t\n\f]*=[ \t\n\f]*(?:"([^"]*)"?|'([^']*)'?|([^ \t\n\f>]*)))?/y;
const END = /[ \t\n\f/]*>/y;
/** Up to this many attributes, searching the list for a repeated name is quicker than keeping a set. */
const FEW_ATTRIBUTES = 16;

export function decodeText(text: string): string {
  return text.includes('&') ? decodeHTML(text) : text;
}

/** Of several attributes with one name, the first counts. */
function withoutRepeats(attributes: Attribute[]): Attribute[] {
  if (attributes.length < 2) return attributes;
  if (attributes.length <= FEW_ATTRIBUTES) {
    return attributes.filter(({ name }, index) => attributes.findIndex((other) => other.name === name) === index);
  }
  const byName = new Map<string, Attribute>();
  for (const attribute of attributes) if (!byName.has(attribute.name)) byName.set(attribute.name, attribute);
  return [...byName.values()];
}

/** Reads the tags of one page as the HTML standard's tokenizer does. A page repeats its tags, so each is read once. */
export class TagScanner {
  private readonly tags = new Map<string, Tag>();
  private readonly names = new Map<string, string>();
  private readonly lowerCase: boolean;
  private readonly namePattern: RegExp;

  constructor({ lowerCase, xmlNames = false }: { lowerCase: boolean; xmlNames?: boolean }) {
    this.lowerCase = lowerCase;
    this.namePattern = xmlNames ? XML_NAME : HTML_NAME;
  }

  /** Whether a name follows the `<` at `start`. */
  opensTag(markup: string, start: number): boolean {
    this.namePattern.lastIndex = start + 1;
    return this.namePattern.test(markup);
  }

  /** The tag whose `<` is at `start`. Null for a comment, a doctype, plain text, or a tag that never ends. */
  scan(markup: string, start: number): Tag | null {
    if (!this.opensTag(markup, start)) return null;
    const nameEnd = this.namePattern.lastIndex;
    const close = markup.indexOf('>', nameEnd);
    if (close < 0) return null;
    const source = markup.slice(start, close + 1);
    const known = this.tags.get(source);
    if (known) return known;
    const tag = this.read(markup, start, nameEnd);
    // The tag is longer when that `>` stands inside a quoted value.
    if (tag?.length === source.length) this.tags.set(source, tag);
    return tag;
  }

  private read(markup: string, start: number, nameEnd: number): Tag | null {
    const isEndTag = markup[start + 1] === '/';
    const name = this.name(markup.slice(start + (isEndTag ? 2 : 1), nameEnd));
    const attributes: Attribute[] = [];
    let at = nameEnd;
    while (markup[at] !== '>') {
      ATTRIBUTE.lastIndex = at;
      const found = ATTRIBUTE.exec(markup);
      if (!found) break;
      at = ATTRIBUTE.lastIndex;
      const value = found[2] ?? found[3] ?? found[4] ?? '';
      attributes.push({ name: this.name(found[1]!), value: value.includes('&') ? decodeHTMLAttribute(value) : value });
    }
    END.lastIndex = at;
    if (!END.test(markup)) return null;
    const end = END.lastIndex;
    const selfClosing = end - at > 1 && markup[end - 2] === '/';
    const id = html.getTagID(name);
    return { name, id, attributes: withoutRepeats(attributes), isEndTag, selfClosing, length: end - start };
  }

  private name(written: string): string {
    let name = this.names.get(written);
    if (name === undefined) {
      name = intern(this.lowerCase ? written.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : written);
      this.names.set(written, name);
    }
    return name;
  }
}
