import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import type { CanonicalTag } from '../masks/canonical-tag.js';
import { TagMemory } from './tag-memory.js';
import { intern } from '../tree/tag-traits.js';
import type { Attribute } from '../tree/tree.js';

/** A start or end tag. Equal tags share one of these, so its attributes must not be changed. */
export interface Tag {
  name: string;
  attributes: Attribute[];
  ends: boolean;
  selfClosing: boolean;
  /** In the markup, with its angle brackets. */
  length: number;
  /** Null when its names have no capitals, and so read the same either way. Else whether they were lowered. */
  lowered: boolean | null;
  /** Free for the parser to note what it has looked up. */
  id: number;
  /** The same for the masks. */
  canonical: CanonicalTag | null;
}

const NAME = /\/?[a-zA-Z][^ \t\n\f/>]*/y;
const ATTRIBUTE =
  /[ \t\n\f/]*([^ \t\n\f/>][^ \t\n\f/>=]*)(?:[ \t\n\f]*=[ \t\n\f]*(?:"([^"]*)"?|'([^']*)'?|([^ \t\n\f>]*)))?/y;
const END = /[ \t\n\f/]*>/y;
const MAX_CACHED_NAMES = 5000;
const FEW_ATTRIBUTES = 16;
const GREATER_THAN = 62;
const memory = new TagMemory<Tag>();
const names = new Map<string, Name>();

interface Name {
  written: string;
  lowered: string;
}

function nameOf(slice: string): Name {
  let name = names.get(slice);
  if (name === undefined) {
    name = { written: intern(slice), lowered: intern(slice.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())) };
    if (names.size < MAX_CACHED_NAMES) names.set(name.written, name);
  }
  return name;
}

function hasName(attributes: Attribute[], name: string): boolean {
  for (const attribute of attributes) if (attribute.name === name) return true;
  return false;
}

export function decodeText(text: string): string {
  return text.includes('&') ? decodeHTML(text) : text;
}

/** Reads whole tags as the HTML standard's tokenizer does. Pages repeat their tags, so each is taken apart once. */
export class TagScanner {
  private readonly tags: TagMemory<Tag>;
  private readonly lowerCase: boolean;
  private sawCapital = false;

  constructor(page: string, { lowerCase }: { lowerCase: boolean }) {
    this.tags = memory.forPage(page.length);
    this.lowerCase = lowerCase;
  }

  /** The tag whose `<` is at `start`. Null for a comment, a doctype, plain text, or a tag that never ends. */
  scan(markup: string, start: number): Tag | null {
    const initial = markup.charCodeAt(start + 1) | 0x20;
    const close = initial === 47 || (initial >= 97 && initial <= 122) ? markup.indexOf('>', start) : -1;
    if (close < 0) return null;
    const source = markup.slice(start + 1, close);
    const known = this.tags.get(source);
    if (known && known.lowered !== !this.lowerCase) return known;
    const tag = this.read(markup, start);
    if (tag?.length === close + 1 - start) this.tags.set(source, tag);
    return tag;
  }

  private read(markup: string, start: number): Tag | null {
    NAME.lastIndex = start + 1;
    if (!NAME.test(markup)) return null;
    const ends = markup[start + 1] === '/';
    let at = NAME.lastIndex;
    this.sawCapital = false;
    const name = this.name(markup.slice(start + (ends ? 2 : 1), at));
    const attributes: Attribute[] = [];
    let seen: Set<string> | undefined;
    while (markup.charCodeAt(at) !== GREATER_THAN) {
      ATTRIBUTE.lastIndex = at;
      const found = ATTRIBUTE.exec(markup);
      if (!found) break;
      at = ATTRIBUTE.lastIndex;
      const key = this.name(found[1]!);
      const value = found[2] ?? found[3] ?? found[4] ?? '';
      if (attributes.length === FEW_ATTRIBUTES) seen = new Set(attributes.map((attribute) => attribute.name));
      if (seen ? seen.size === seen.add(key).size : hasName(attributes, key)) continue;
      attributes.push({ name: key, value: value.includes('&') ? decodeHTMLAttribute(value) : value });
    }
    let end = at + 1;
    if (markup.charCodeAt(at) !== GREATER_THAN) {
      END.lastIndex = at;
      if (!END.test(markup)) return null;
      end = END.lastIndex;
    }
    const selfClosing = end - at > 1 && markup[end - 2] === '/';
    const lowered = this.sawCapital ? this.lowerCase : null;
    return { name, attributes, ends, selfClosing, length: end - start, lowered, id: -1, canonical: null };
  }

  private name(slice: string): string {
    const { written, lowered } = nameOf(slice);
    if (written !== lowered) this.sawCapital = true;
    return this.lowerCase ? lowered : written;
  }
}
