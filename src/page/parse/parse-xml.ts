import { QuoteType, Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { checkDepth } from '../tree/rules.js';
import { type Attribute, type Element, appendLeaf } from '../tree/tree.js';
import { type XmlSyntax, isIndentation, markAsText } from '../tree/xml.js';
import { readDoctype } from './doctype.js';
import { TreeBuilder } from './tree-builder.js';
import { instruction, withSubsetMovedOut } from './xml-prolog.js';
import { resolveReferences } from './xml-references.js';

const XHTML_NAMESPACE = 'http://www.w3.org/1999/xhtml';
const NAME = /^[A-Za-z_:\u00c0-\uffff][\w:.\u00b7-\uffff-]*$/;

/** A browser shows an error for such a document, so becoming one is a change, even where the tree stays the same. */
const NOT_WELL_FORMED = instruction('render-loop not-well-formed');

/** Where the tokens of a document go. htmlparser2's own parser would repair its faults without a word. */
class XmlReader implements TokenizerCallbacks {
  private readonly markup: string;
  private readonly maxDepth: number;
  private readonly builder: TreeBuilder;
  /** The names of the open elements. The builder's differ: it puts nothing into an XHTML `br` or `script`. */
  private readonly open: string[] = [];
  private syntax: XmlSyntax | undefined;
  private wellFormed = true;
  private hasDoctype = false;
  /** Where the last whole token ends. */
  private position = 0;
  /** The text since the last tag, as it is written. */
  private textSource = '';
  /** While an XHTML script or style is open, how many elements are. Tags inside it are its text. */
  private rawTextDepth = 0;
  private tagName = '';
  private attributes = new Map<string, string>();
  private attributeName = '';
  private attributeValue = '';

  constructor(markup: string, maxDepth: number) {
    this.markup = markup;
    this.maxDepth = maxDepth;
    this.builder = new TreeBuilder(maxDepth, 'xml');
  }

  read(): { document: Element; syntax: XmlSyntax } {
    const tokenizer = new Tokenizer({ xmlMode: true, decodeEntities: false }, this);
    tokenizer.write(this.markup);
    tokenizer.end();
    const { document } = this.builder;
    if (!this.wellFormed) appendLeaf(document, 'doctype', NOT_WELL_FORMED);
    return { document, syntax: this.syntax ?? 'xml' };
  }

  ontext(start: number, end: number): void {
    // After an end tag that never ends, the tokenizer reports a text that starts at -1.
    if (start < 0) return;
    const source = this.markup.slice(start, end);
    this.require(!source.includes('<') && (this.open.length > 0 || source.trim() === ''));
    this.addText(this.resolved(source), end);
  }

  oncdata(start: number, end: number, offset: number): void {
    this.require(this.open.length > 0);
    this.addText(this.markup.slice(start, end - offset), end + 1);
  }

  oncomment(start: number, end: number, offset: number): void {
    const text = this.markup.slice(start, end - offset);
    this.require(offset > 0 && !text.includes('--'));
    this.addLeaf('comment', text, end);
  }

  ondeclaration(start: number, end: number): void {
    const source = this.markup.slice(start, end);
    const doctype = this.syntax || this.hasDoctype ? null : readDoctype(source);
    this.require(doctype !== null);
    this.hasDoctype ||= doctype !== null;
    this.addLeaf('doctype', doctype ?? instruction(`render-loop declaration ${source}`), end);
  }

  onprocessinginstruction(start: number, end: number): void {
    const content = this.markup.slice(start, end);
    if (!/^xml\s/.test(content)) return this.addLeaf('doctype', instruction(content), end + 1);
    // The XML declaration only says how to read the bytes. Not even a space may come before it.
    this.require(this.position === 0);
    this.position = end + '?>'.length;
  }

  onopentagname(start: number, end: number): void {
    this.tagName = this.markup.slice(start, end);
    this.attributes = new Map();
  }

  onattribname(start: number, end: number): void {
    this.attributeName = this.markup.slice(start, end);
    this.attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    this.attributeValue += this.markup.slice(start, end);
  }

  onattribend(quote: QuoteType): void {
    const { attributes, attributeName: name, attributeValue: source } = this;
    const quoted = quote === QuoteType.Double || quote === QuoteType.Single;
    this.require(quoted && NAME.test(name) && !attributes.has(name) && !source.includes('<'));
    if (!attributes.has(name)) attributes.set(name, this.resolved(source.replace(/[\t\n]/g, ' ')));
  }

  onopentagend(end: number): void {
    const { builder, tagName: name } = this;
    if (!NAME.test(name)) {
      this.require(false);
      return this.addSourceAsText(end);
    }
    this.require(this.open.length > 0 || this.syntax === undefined);
    this.endText();
    this.open.push(name);
    checkDepth(this.open.length, this.maxDepth);
    if (this.rawTextDepth > 0) return this.addSourceAsText(end);
    this.syntax ??= this.syntaxOfRoot();
    builder.topNamespace = this.syntax === 'xml' ? 'xml' : 'html';
    const attributes = Array.from(this.attributes, ([key, value]): Attribute => ({ name: key, value }));
    if (builder.open(name, attributes).traits.rawText) this.rawTextDepth = this.open.length;
    this.position = end + 1;
  }

  onselfclosingtag(end: number): void {
    const depth = this.open.length;
    this.onopentagend(end);
    if (this.open.length > depth) this.closeElement();
  }

  onclosetag(start: number, nameEnd: number): void {
    const name = this.markup.slice(start, nameEnd);
    const close = this.markup.indexOf('>', nameEnd);
    const end = close < 0 ? this.markup.length : close;
    const index = this.open.lastIndexOf(name);
    const bare = close >= 0 && this.markup.slice(nameEnd, end).trim() === '';
    this.require(bare && index >= 0 && index === this.open.length - 1);
    if (index < 0 || (this.rawTextDepth > 0 && index >= this.rawTextDepth)) this.addSourceAsText(end);
    while (index >= 0 && this.open.length > index) this.closeElement();
    this.position = end + 1;
  }

  onend(): void {
    // The tokenizer drops a tag that never ends, and all that follows it.
    const complete = this.position >= this.markup.length;
    if (!complete) this.addSourceAsText(this.markup.length);
    this.require(complete && this.open.length === 0 && this.syntax !== undefined);
    this.endText();
  }

  // References reach us as they are written, so these two are never called.
  onattribentity(): void {}
  ontextentity(): void {}

  private require(condition: boolean): void {
    this.wellFormed &&= condition;
  }

  private syntaxOfRoot(): XmlSyntax {
    if (this.tagName === 'svg') return 'svg';
    return this.tagName === 'html' || this.attributes.get('xmlns') === XHTML_NAMESPACE ? 'xhtml' : 'xml';
  }

  private resolved(source: string): string {
    if (!source.includes('&')) return source;
    const { text, valid } = resolveReferences(source, this.hasDoctype);
    this.require(valid);
    return text;
  }

  /** Not through the builder, which drops the first newline of a `pre` as HTML does. */
  private addText(text: string, end: number): void {
    if (text !== '') {
      appendLeaf(this.builder.current, 'text', text);
      this.textSource += this.markup.slice(this.position, end);
    }
    this.position = end;
  }

  /** Takes the markup since the last token as text, up to and with the character at `last`. */
  private addSourceAsText(last: number): void {
    this.addText(this.markup.slice(this.position, last + 1), last + 1);
  }

  private addLeaf(kind: 'comment' | 'doctype', value: string, last: number): void {
    if (this.rawTextDepth > 0) return this.addSourceAsText(last);
    appendLeaf(this.builder.current, kind, value);
    this.position = last + 1;
  }

  private endText(): void {
    if (this.textSource !== '' && !isIndentation(this.textSource)) markAsText(this.builder.current);
    this.textSource = '';
  }

  private closeElement(): void {
    this.endText();
    const name = this.open.pop()!;
    if (this.open.length < this.rawTextDepth) this.rawTextDepth = 0;
    if (this.rawTextDepth === 0) this.builder.close(name);
  }
}

/** Reads XML. What is not well-formed is read as far as it can be, and marked as such. */
export function parseXml(markup: string, maxDepth: number): { document: Element; syntax: XmlSyntax } {
  return new XmlReader(withSubsetMovedOut(markup), maxDepth).read();
}
