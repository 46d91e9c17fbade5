/** The text of a style golden: its settings, each distinct style once, and the tree of elements that have them. */
import { PROPERTIES } from './properties.js';
import type { Style } from './reading.js';
import { SHORTHANDS, familyOf, joinLonghands } from './shorthands.js';
import { type StyleNode, type StyleTree, nodeKey, styleKey, subtreeIds, walkNodes } from './tree.js';

export const STYLES_VERSION: number = 1;
export const STYLES_MARK: string = 'render-loop styles v';
export const TREE_HEADING: string = 'elements:';
/** In the style of a state, for a property that the element has at rest only. */
export const REVERT: string = 'revert';
/** A longer chain of only children goes on in the next line. */
const MAX_CHAIN = 6;

function declarations(style: Style): string[] {
  const lines = PROPERTIES.filter((name) => name in style).map((name) => {
    const family = familyOf(name);
    const joined = family === name ? undefined : joinLonghands(SHORTHANDS.get(family)!.map((part) => style[part]));
    return joined === undefined ? `  ${name}: ${style[name]};` : `  ${family}: ${joined};`;
  });
  return [...new Set(lines)];
}

/** What a state changes. */
function changedIn(state: Style, rest: Style): Style {
  if (state === rest) return {};
  const names = Object.keys({ ...rest, ...state }).filter((name) => state[name] !== rest[name]);
  return Object.fromEntries(names.map((name) => [name, state[name] ?? REVERT]));
}

/** Names each style after the first element that has it, so that an edit to a style changes only its own lines. */
class StyleNames {
  readonly blocks: string[] = [];
  private readonly names = new Map<string, string>();
  private readonly uses = new Map<string, number>();

  nameOf(style: Style, label: string, suffix: string): string[] {
    if (Object.keys(style).length === 0) return [];
    const key = suffix + styleKey(style);
    if (!this.names.has(key)) {
      const number = (this.uses.get(label + suffix) ?? 0) + 1;
      this.uses.set(label + suffix, number);
      this.names.set(key, `${label}${number > 1 ? `~${number}` : ''}${suffix}`);
      this.blocks.push([`${this.names.get(key)} {`, ...declarations(style), '}'].join('\n'));
    }
    return [this.names.get(key)!];
  }
}

export function printStyles({ settings, top }: StyleTree): string {
  const names = new StyleNames();
  const wordsOf = ({ kind, label, styles: [rest = {}, ...inStates] }: StyleNode): string => {
    const own = names.nameOf(rest, label, '');
    const ofStates = inStates.flatMap((style, index) =>
      names.nameOf(changedIn(style, rest), label, `:${settings.states![index]}`),
    );
    return [kind, ...own, ...ofStates].join(' ');
  };

  const ids = subtreeIds([top], nodeKey);
  const repeats = new Map<StyleNode, number>();
  /** The first of each run of equal siblings. */
  const runsIn = ({ children }: StyleNode): StyleNode[] => {
    const firsts: StyleNode[] = [];
    for (const child of children) {
      if (firsts.length === 0 || ids.get(firsts.at(-1)!) !== ids.get(child)) firsts.push(child);
      repeats.set(firsts.at(-1)!, (repeats.get(firsts.at(-1)!) ?? 0) + 1);
    }
    return firsts;
  };

  const lines: string[] = [];
  walkNodes({ ...top, children: runsIn(top) }, (first, depth) => {
    const chain = [first];
    while (chain.at(-1)!.children.length === 1 && chain.length < MAX_CHAIN) chain.push(chain.at(-1)!.children[0]!);
    const times = repeats.get(first)!;
    lines.push(`${' '.repeat(depth)}${chain.map(wordsOf).join(' > ')}${times > 1 ? ` ×${times}` : ''}`);
    return runsIn(chain.at(-1)!);
  });
  const header = `${STYLES_MARK}${STYLES_VERSION} ${JSON.stringify(settings)}`;
  return [header, '', ...names.blocks, '', TREE_HEADING, ...lines, ''].join('\n');
}
