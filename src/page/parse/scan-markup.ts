import { type Tag, TagScanner } from './tag-scanner.js';

/** Hears of a page's tags in order. Text is as it was written, with its character references. */
export interface MarkupListener {
  tag(tag: Tag): void;
  text?(text: string): void;
  /** The content of a script, style, title or textarea. */
  rawText?(tag: Tag, text: string): void;
  /** While it is set, what this matches goes unheard. It comes from `allBut`. */
  ignores?: RegExp;
}

const RAW_TEXT = ['script', 'style', 'title', 'textarea'];
const RAW_TEXT_ENDS = new Map(RAW_TEXT.map((name) => [name, new RegExp(`</${name}[\\s/>]`, 'gi')]));

/** Matches a run of text and of plainly written tags that have none of these names and attributes. */
export function allBut({ tags, attributes }: { tags: string[]; attributes: string[] }): RegExp {
  const name = String.raw`(?!(?:${[...tags, ...RAW_TEXT].join('|')})[ >])[a-z][a-z\d]*`;
  const attribute = ` (?!(?:${attributes.join('|')})=)[a-z-]+="[^"]*"`;
  return new RegExp(`(?:[^<]*</?${name}(?:${attribute}){0,20}>){1,500}`, 'y');
}

function afterIgnored(markup: string, start: number, { ignores }: MarkupListener): number {
  if (!ignores) return start;
  ignores.lastIndex = start;
  return ignores.test(markup) ? ignores.lastIndex : start;
}

/** Where the comment, doctype or stray `<` at `start` ends. */
function endOfOther(markup: string, start: number): number {
  if (markup[start + 1] !== '!' && markup[start + 1] !== '?') return start + 1;
  const closer = markup.startsWith('<!--', start) ? '-->' : '>';
  const end = markup.indexOf(closer, start + 2);
  return end < 0 ? markup.length : end + closer.length;
}

/** Goes through the tags of a page and builds no tree, which is several times quicker than parsing it. */
export function scanMarkup(markup: string, listener: MarkupListener): void {
  const scanner = new TagScanner({ lowerCase: true });
  let at = 0;
  while (at < markup.length) {
    at = afterIgnored(markup, at, listener);
    const start = markup.indexOf('<', at);
    if (start !== at) listener.text?.(markup.slice(at, start < 0 ? undefined : start));
    if (start < 0) return;
    if (!scanner.opensTag(markup, start)) {
      at = endOfOther(markup, start);
      continue;
    }
    const tag = scanner.scan(markup, start);
    if (!tag) return;
    listener.tag(tag);
    at = start + tag.length;
    const rawEnd = tag.isEndTag || (tag.selfClosing && tag.name !== 'script') ? undefined : RAW_TEXT_ENDS.get(tag.name);
    if (!rawEnd) continue;
    rawEnd.lastIndex = at;
    const end = rawEnd.exec(markup)?.index ?? markup.length;
    listener.rawText?.(tag, markup.slice(at, end));
    at = end;
  }
}
