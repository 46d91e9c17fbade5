/** Where the text of a script, a style or an xmp ends. Nothing in it is escaped, so it can look like its own end. */

const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script(?=[ \t\n\f/>])/gi;

/** The index of the first end tag from `start` on, or the end of the markup. `"</script" + ">"` is none. */
export function firstEndTag(markup: string, start: number, name: string): number {
  const endTag = new RegExp(`</${name}[ \\t\\n\\f/>]`, 'g');
  endTag.lastIndex = start;
  return endTag.exec(markup)?.index ?? markup.length;
}

/** The same by the rule of the HTML standard: after `<!--` and `<script>`, the next `</script>` is still text. */
export function closingEndTag(markup: string, start: number, name: string): number {
  if (name !== 'script') return firstEndTag(markup, start, name);
  let state: 'code' | 'comment' | 'inner script' = 'code';
  SCRIPT_MARKS.lastIndex = start;
  for (let found = SCRIPT_MARKS.exec(markup); found; found = SCRIPT_MARKS.exec(markup)) {
    const [mark] = found;
    if (mark === '-->') state = 'code';
    else if (mark === '<!') state = state === 'code' ? 'comment' : state;
    else if (!mark.startsWith('</')) state = state === 'comment' ? 'inner script' : state;
    else if (state === 'inner script') state = 'comment';
    else if (mark === '</script') return found.index;
  }
  return markup.length;
}

/**
 * Text that ends where its end tag is put. Only XHTML, a DOM or a page cut short holds any other, and that gets the
 * backslashes that the standard recommends, which mean the same in a string of JavaScript, JSON or CSS.
 */
export function closableRawText(text: string, name: string): string {
  if (!text.includes('<')) return text;
  // Several lines of code have their end tag on a line of its own.
  const printed = text.includes('\n') && name !== 'xmp' ? `${text}\n` : text;
  if (closingEndTag(`${printed}</${name}>`, 0, name) === printed.length) return text;
  return text.replace(new RegExp(`<(?=!--|/${name})`, 'g'), '<\\');
}
