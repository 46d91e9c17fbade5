import { Parser } from 'htmlparser2';
import { readDoctype } from './doctype.js';
import { TreeBuilder } from './tree-builder.js';
import type { Attribute, Element } from '../tree/tree.js';

const TABLE_LEVELS = new Map(Object.entries({ thead: 1, tbody: 1, tfoot: 1, tr: 2, td: 3, th: 3 }));

/**
 * Reads markup with no table rules: rows need no table, and nothing is moved. End tags may be left out.
 * `skips` names tags to pass over; it is told whether the parser made the tag up from a stray end tag.
 */
export function parseLoose(
  markup: string,
  maxDepth: number,
  skips?: (name: string, attributes: Attribute[], implied: boolean) => boolean,
): Element {
  const builder = new TreeBuilder(maxDepth);
  /** For each tag that the parser holds open, the element made of it. */
  const opened: (Element | null)[] = [];
  new Parser({
    onopentag(name, values, implied) {
      const attributes = Object.entries(values).map(([key, value]) => ({ name: key, value }));
      if (skips?.(name, attributes, implied)) {
        opened.push(null);
        return;
      }
      // A table part ends any open one at its level or below, which the library misses: `<td>a<th>b` is two cells.
      const level = TABLE_LEVELS.get(name) ?? Infinity;
      while ((TABLE_LEVELS.get(builder.current.name) ?? 0) >= level) builder.close(builder.current.name);
      builder.open(name, attributes);
      const staysOpen = builder.current.traits.endTag === `</${name}>`;
      opened.push(staysOpen ? builder.current : null);
    },
    onclosetag(name) {
      if (opened.pop() === builder.current) builder.close(name);
    },
    ontext: (text) => builder.leaf('text', text),
    oncomment: (text) => builder.leaf('comment', text),
    onprocessinginstruction(_name, declaration) {
      const doctype = readDoctype(declaration.slice(1));
      if (doctype && builder.current === builder.document) builder.leaf('doctype', doctype);
    },
  }).end(markup);
  return builder.document;
}
