import { type Flow, STRUCTURAL, type WhiteSpace, flowOf, isCode, whiteSpaceOf } from './elements.js';
import { type Element, type Leaf, walk } from './tree.js';

const NEEDS_COLLAPSING = /[\t\n\f\r]| {2}/;
const SPACES = /[ \t\n\f\r]+/g;
const VISIBLE = /[^ \t\n\f\r]/;

interface Level {
  flow: Flow;
  mode: WhiteSpace;
  dropsSpace: boolean;
  trailing: Leaf | null;
}

function collapsed(value: string, mode: WhiteSpace): string {
  if (!NEEDS_COLLAPSING.test(value)) return value;
  if (mode === 'collapse') return value.replace(SPACES, ' ');
  return value.replace(SPACES, (gap) => gap.replace(/[^\n]/g, '') || ' ');
}

/** Code has no meaningful indentation, and no meaningful blank lines. */
function trimmedLines(code: string): string {
  return code
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

/**
 * Leaves only the spaces that a browser would show, as CSS collapses them: one for each run, also across inline tags,
 * and none at the ends of a line. Changes the tree in place; doing it twice changes nothing more.
 */
export function collapseWhitespace(root: Element): void {
  const levels: Level[] = [];
  const emptied = new Set<Element>();
  let mode: WhiteSpace = 'collapse';
  /** At the start of a line, or after a space. */
  let dropsSpace = true;
  /** The text that ends in a space which nothing has followed yet. */
  let trailing: Leaf | null = null;

  const set = (leaf: Leaf, value: string): void => {
    leaf.value = value;
    if (value === '') emptied.add(leaf.parent!);
  };
  const endLine = (): void => {
    if (trailing) set(trailing, trailing.value.slice(0, -1));
    trailing = null;
    dropsSpace = true;
  };
  const content = (): void => {
    trailing = null;
    dropsSpace = false;
  };
  const text = (leaf: Leaf): void => {
    const parent = leaf.parent!;
    if (isCode(parent)) return set(leaf, trimmedLines(leaf.value));
    if (mode !== 'collapse' && STRUCTURAL.has(parent.name) && !VISIBLE.test(leaf.value)) return set(leaf, '');
    if (mode === 'preserve') {
      set(leaf, leaf.value.replace(/\r\n?/g, '\n'));
      return leaf.value === '' ? undefined : content();
    }
    const value = collapsed(leaf.value, mode);
    set(leaf, dropsSpace && value.startsWith(' ') ? value.slice(1) : value);
    if (leaf.value === '') return;
    dropsSpace = leaf.value.endsWith(' ');
    trailing = dropsSpace ? leaf : null;
  };

  walk(
    root,
    (node) => {
      if (node.kind === 'text') return text(node);
      if (node.kind === 'comment') node.value = ` ${node.value.replace(SPACES, ' ').trim()} `;
      if (node.kind !== 'element') return;
      const flow = flowOf(node);
      levels.push({ flow, mode, dropsSpace, trailing });
      mode = whiteSpaceOf(node, mode);
      if (flow !== 'block' && (flow !== 'inline' || node.name === 'q')) content();
      if (flow !== 'inline') endLine();
    },
    (element) => {
      const level = levels.pop()!;
      mode = level.mode;
      if (level.flow !== 'inline') endLine();
      if (level.flow === 'hidden') ({ dropsSpace, trailing } = level);
      else if (level.flow === 'atom' || element.name === 'q') content();
    },
  );
  endLine();
  for (const parent of emptied)
    parent.children = parent.children.filter((node) => node.kind !== 'text' || node.value !== '');
}
