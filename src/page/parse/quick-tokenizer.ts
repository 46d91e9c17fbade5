import { Token, type TokenHandler, Tokenizer, TokenizerMode } from 'parse5';
import { type Tag, TagScanner, decodeText } from './tag-scanner.js';

const { CHARACTER, WHITESPACE_CHARACTER, START_TAG, END_TAG } = Token.TokenType;
const LESS_THAN = 60;
const SLASH = 47;

/** A tree builder that can take the commonest tokens by a shorter way. */
export interface Shortcuts {
  /** False when the text must go the usual way. */
  takeText(text: string): boolean;
  /** False when the tag must go the usual way. */
  takeStartTag(tag: Tag): boolean;
  /** Takes the end tag of the current element if that stands at `start`. Answers its length, or 0. */
  takeEndTag(markup: string, start: number): number;
}

export function tokenOf({ name, attributes, isEndTag, selfClosing, id }: Tag, attrs = attributes): Token.TagToken {
  const type = isEndTag ? END_TAG : START_TAG;
  return { type, tagName: name, tagID: id, selfClosing, ackSelfClosing: false, attrs, location: null };
}

/**
 * parse5's tokenizer goes a character at a time, which is most of its cost. This one takes whole tags and whole runs of
 * text, and leaves all else (comments, doctypes, most raw text, damage) to parse5. The markup must hold no NUL or CR.
 */
export class QuickTokenizer extends Tokenizer {
  private readonly scanner = new TagScanner({ lowerCase: true });

  constructor(builder: TokenHandler & Shortcuts) {
    super({}, builder);
  }

  protected override _stateData(codePoint: number): void {
    const { preprocessor } = this;
    const markup = preprocessor.html;
    const start = codePoint > 0xffff ? preprocessor.pos - 1 : preprocessor.pos;
    const builder = this.handler as unknown as Shortcuts;
    this._emitCurrentCharacterToken(null);
    let at = start;
    while (at < markup.length && this.state === TokenizerMode.DATA) {
      if (markup.charCodeAt(at) !== LESS_THAN) {
        const next = markup.indexOf('<', at);
        const end = next < 0 ? markup.length : next;
        const text = decodeText(markup.slice(at, end));
        at = end;
        if (!builder.takeText(text)) this.emitText(text);
        continue;
      }
      const taken = markup.charCodeAt(at + 1) === SLASH ? builder.takeEndTag(markup, at) : 0;
      at += taken;
      if (taken > 0) continue;
      const tag = this.scanner.scan(markup, at);
      if (!tag) break;
      at += tag.length;
      if (!tag.isEndTag && builder.takeStartTag(tag)) continue;
      this.emitTag(tag);
      if (this.state !== TokenizerMode.DATA) at = this.skipCode(markup, at, tag.name);
    }
    if (at === start) super._stateData(codePoint);
    else preprocessor.pos = at - 1;
  }

  /** Outside the body, leading whitespace goes one way and what follows it another. */
  private emitText(text: string): void {
    const visible = text.search(/[^ \t\n\f\r]/);
    const blank = visible < 0 ? text : text.slice(0, visible);
    if (blank !== '') this.handler.onWhitespaceCharacter({ type: WHITESPACE_CHARACTER, chars: blank, location: null });
    if (visible >= 0) this.handler.onCharacter({ type: CHARACTER, chars: text.slice(visible), location: null });
  }

  private emitTag(tag: Tag): void {
    const { name, attributes, isEndTag } = tag;
    // parse5 renames the attributes of SVG and MathML in place.
    const foreign =
      this.inForeignNode || name === 'svg' || name === 'math' || name === 'mglyph' || name === 'malignmark';
    const token = tokenOf(tag, foreign ? attributes.map((attribute) => ({ ...attribute })) : attributes);
    if (isEndTag) return this.handler.onEndTag(token);
    this.lastStartTagName = name;
    this.handler.onStartTag(token);
  }

  /** Takes a script or style up to where it may end, or where a comment opener would change the rules. */
  private skipCode(markup: string, start: number, name: string): number {
    if (name !== 'script' && name !== 'style') return start;
    const stop = /<(?:\/s[ct]|!--)/gi;
    stop.lastIndex = start;
    const end = stop.exec(markup)?.index ?? start;
    if (end > start) this.handler.onCharacter({ type: CHARACTER, chars: markup.slice(start, end), location: null });
    return end;
  }
}
