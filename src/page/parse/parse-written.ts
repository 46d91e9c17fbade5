import { closingEndTag, firstEndTag } from '../tree/raw-text.js';
import type { Element } from '../tree/tree.js';
import { type XmlSyntax, isIndentation, markAsText } from '../tree/xml.js';
import { readDoctype } from './doctype.js';
import { TagScanner, decodeText } from './tag-scanner.js';
import { TreeBuilder } from './tree-builder.js';

/** What wrote the markup: the serializer of a DOM, or that of a golden of HTML or of some XML. */
export type Dialect = 'dom' | 'html' | XmlSyntax;

/** Each method reads from an index, and answers where the next thing starts. */
class WrittenReader {
  private readonly markup: string;
  private readonly dialect: Dialect;
  private readonly isXml: boolean;
  private readonly builder: TreeBuilder;
  private readonly scanner: TagScanner;

  constructor(markup: string, maxDepth: number, dialect: Dialect) {
    this.markup = markup;
    this.dialect = dialect;
    this.isXml = dialect !== 'dom' && dialect !== 'html';
    this.builder = new TreeBuilder(maxDepth, dialect === 'xml' ? 'xml' : 'html');
    this.scanner = new TagScanner({ lowerCase: false, xmlNames: this.isXml });
  }

  read(): Element {
    let at = 0;
    while (at < this.markup.length) at = this.markup[at] === '<' ? this.readTag(at) : this.readText(at);
    return this.builder.document;
  }

  private find(text: string, from: number): number {
    const found = this.markup.indexOf(text, from);
    return found < 0 ? this.markup.length : found;
  }

  private readText(start: number): number {
    const end = this.find('<', start);
    const source = this.markup.slice(start, end);
    if (this.isXml && !isIndentation(source)) markAsText(this.builder.current);
    this.builder.leaf('text', decodeText(source));
    return end;
  }

  private readTag(start: number): number {
    const { markup, builder } = this;
    const { name, traits, parent } = builder.current;
    if (markup[start + 1] === '/' && parent && markup.startsWith(traits.endTag, start)) {
      builder.close(name);
      return start + traits.endTag.length;
    }
    const tag = this.scanner.scan(markup, start);
    if (!tag) return this.readOther(start);
    const end = start + tag.length;
    if (!tag.isEndTag) builder.open(tag.name, tag.attributes);
    if (tag.isEndTag || (tag.selfClosing && builder.current.namespace !== 'html')) builder.close(tag.name);
    else if (builder.current.traits.rawText) return this.readRawText(end, tag.name);
    return end;
  }

  /** The serializer of a DOM escapes every end tag in a script. A golden holds them as the server sent them. */
  private readRawText(start: number, name: string): number {
    const findEnd = this.dialect === 'dom' ? firstEndTag : closingEndTag;
    const end = findEnd(this.markup, start, name);
    this.builder.leaf('text', this.markup.slice(start, end));
    return end;
  }

  /** A comment, a doctype or a processing instruction. Any other `<` that opens no tag is text. */
  private readOther(start: number): number {
    const { markup, builder } = this;
    if (markup.startsWith('<!--', start)) {
      const end = this.find('-->', start + '<!--'.length);
      builder.leaf('comment', markup.slice(start + '<!--'.length, end));
      return end + '-->'.length;
    }
    if (this.isXml && markup.startsWith('<?', start)) {
      const end = this.find('?>', start + '<?'.length) + '?>'.length;
      builder.leaf('doctype', markup.slice(start, end));
      return end;
    }
    let last = start;
    if (markup[start + 1] === '!') last = this.find('>', start);
    // A tag that never ends takes the rest with it, and reading that again from each `<` would be quadratic.
    else if (this.scanner.opensTag(markup, start) && markup[start + 1] !== '/') last = markup.length;
    const doctype = readDoctype(markup.slice(start + '<!'.length, last));
    builder.leaf(doctype ? 'doctype' : 'text', doctype ?? markup.slice(start, last + 1));
    return last + 1;
  }
}

/**
 * Reads markup that we wrote: goldens and serialized DOM. Every tag means what it says, and none is implied or moved.
 * Only scripts and styles are raw text, so an iframe can hold the elements of its document.
 */
export function parseWritten(markup: string, maxDepth: number, dialect: Dialect): Element {
  return new WrittenReader(markup, maxDepth, dialect).read();
}
