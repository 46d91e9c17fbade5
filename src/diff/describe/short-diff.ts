/** A few lines of markup that show one edit, and no other. */
import { equalStart } from '../../base/equal-ends.js';
import { clip } from '../../base/safe-text.js';
import { serialize } from '../../page/print/serialize.js';
import { escapeText, startTag } from '../../page/print/tags.js';
import { positionOf } from '../../page/tree/position.js';
import { visibleText } from '../../page/tree/text.js';
import { DOCUMENT, type Element, createElement } from '../../page/tree/tree.js';
import type { Edit } from '../match/change.js';

const MAX_LINES = 5;
const WIDTH = 110;

function markupLines(element: Element): string[] {
  const lines = serialize({ ...createElement(DOCUMENT), children: [element] })
    .trimEnd()
    .split('\n', MAX_LINES + 1);
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 1), '…'] : lines;
}

function withText(element: Element, text: string): string {
  return element.name === DOCUMENT ? text : startTag(element) + escapeText(text) + element.traits.endTag;
}

const oneLine = (element: Element): string => withText(element, visibleText(element, WIDTH));

/** Two long lines are cut where they first differ. */
function replaced(before: string, after: string): string[] {
  const same = equalStart(before, after);
  const cut = (line: string): string => (same < WIDTH * 0.7 ? line : `…${line.slice(same - WIDTH / 2).toWellFormed()}`);
  return [`-${cut(before)}`, `+${cut(after)}`];
}

function movedLines(before: Element, after: Element): string[] {
  const { siblings, index } = positionOf(after);
  const isUp = index < positionOf(before).index;
  const neighbour = siblings[isUp ? index + 1 : index - 1];
  const between = neighbour ? ` ${oneLine(neighbour)}` : ' …';
  const lines = [`-${oneLine(before)}`, between, `+${oneLine(after)}`];
  return isUp ? lines.reverse() : lines;
}

function linesOf({ kind, before, after, attribute, values, tags }: Edit): string[] {
  if (tags) {
    const element = (after ?? before)!;
    const [old, now] = tags.map((name) =>
      oneLine({ ...createElement(name, element.attributes), children: element.children }),
    );
    return [`-${old}`, `+${now}`];
  }
  if (kind === 'moved') return movedLines(before!, after!);
  if (kind === 'text') return replaced(withText(after!, values![0]!), withText(after!, values![1]!));
  if (kind === 'attribute') {
    const tagWith = (value: string | null): string => {
      const { attributes } = values![1] === null ? before! : after!;
      const own = attributes.flatMap((one) => {
        if (one.name !== attribute) return one;
        return value === null ? [] : { name: one.name, value };
      });
      return startTag({ ...after!, attributes: own });
    };
    return replaced(tagWith(values![0]), tagWith(values![1]));
  }
  const sign = kind === 'added' ? '+' : '-';
  const lines = values ? [values[0] ?? values[1]!] : markupLines((after ?? before)!);
  return lines.map((line) => sign + line);
}

export function shortDiff(edit: Edit): string[] {
  return linesOf(edit).map((line) => clip(line, WIDTH));
}
