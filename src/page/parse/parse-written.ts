import { readDoctype } from './doctype.js';
import { TagScanner, decodeText } from './tag-scanner.js';
import { TreeBuilder } from './tree-builder.js';
import type { Element } from '../tree/tree.js';

function endOf(markup: string, text: string, from: number): number {
  const found = markup.indexOf(text, from);
  return found < 0 ? markup.length : found;
}

/** Reads a comment or a doctype, and answers where it ends. Any other `<` that opens no tag is text. */
function readOther(markup: string, start: number, builder: TreeBuilder): number {
  if (markup.startsWith('<!--', start)) {
    const end = endOf(markup, '-->', start + 4);
    builder.leaf('comment', markup.slice(start + 4, end));
    return end + 3;
  }
  // A tag that never ends takes the rest with it, and reading that again from each `<` would be quadratic.
  const end = /[!a-z]/i.test(markup[start + 1] ?? '')
    ? endOf(markup, markup[start + 1] === '!' ? '>' : '\0', start)
    : start;
  const doctype = readDoctype(markup.slice(start + 2, end));
  builder.leaf(doctype ? 'doctype' : 'text', doctype ?? markup.slice(start, end + 1));
  return end + 1;
}

/**
 * Reads markup that we wrote: goldens and serialized DOM. Every tag means what it says, and none is implied or moved.
 * Only scripts and styles are raw text, so an iframe can hold the elements of its document.
 */
export function parseWritten(markup: string, maxDepth: number): Element {
  const builder = new TreeBuilder(maxDepth);
  const scanner = new TagScanner({ lowerCase: false });
  for (let at = 0; at < markup.length;) {
    if (markup[at] !== '<') {
      builder.leaf('text', decodeText(markup.slice(at, (at = endOf(markup, '<', at)))));
      continue;
    }
    const { name, traits } = builder.current;
    if (markup[at + 1] === '/' && builder.current.parent && markup.startsWith(traits.endTag, at)) {
      builder.close(name);
      at += traits.endTag.length;
      continue;
    }
    const tag = scanner.scan(markup, at);
    at = tag ? at + tag.length : readOther(markup, at, builder);
    if (!tag) continue;
    if (!tag.isEndTag) builder.open(tag.name, tag.attributes);
    if (tag.isEndTag || (tag.selfClosing && builder.current.namespace !== 'html')) builder.close(tag.name);
    else if (builder.current.traits.rawText)
      builder.leaf('text', markup.slice(at, (at = endOf(markup, `</${tag.name}`, at))));
  }
  return builder.document;
}
