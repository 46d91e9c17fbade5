/** Merges the old and the new content of one element. */
import type { Node } from '../../page/tree/tree.js';
import { replacements } from './unified-diff.js';

export type Side = 'before' | 'after';

/** A word, a run of spaces, a child, or one tag of a wrapper. */
export interface Token {
  node: Node;
  tag?: 'start' | 'end';
  /** For a child that came, went or moved, whether it is to stand here. */
  stands?: boolean;
}

const isSpace = ({ node }: Token): boolean => node.kind === 'text' && node.value.startsWith(' ');
const isPlaced = ({ stands }: Token): boolean => stands !== undefined;
const keepsChild = (tokens: Token[]): boolean => tokens.some(({ stands }) => stands);

/** A stretch in which the sides differ. Its spaces go with its words, or if it has none, with its children. */
function mergeGap(gap: Record<Side, Token[]>, textSide: Side): Token[] {
  const hasWords = [...gap.before, ...gap.after].some((token) => !isSpace(token) && !isPlaced(token));
  const kept = (side: Side, other: Side): Token[] => {
    const [own, others] = [gap[side], gap[other]];
    const isBare = own.some(isPlaced) === others.some(isPlaced) ? side === textSide : !own.some(isPlaced);
    const keepsSpaces = hasWords ? side === textSide : keepsChild(own) || (isBare && !keepsChild(others));
    return own.filter((token) => token.stands ?? (isSpace(token) ? keepsSpaces : side === textSide));
  };
  return [...kept('before', 'after'), ...kept('after', 'before')];
}

/**
 * The words of `textSide`, with the children that are to stand. `identityOf` is equal for the two versions of a child.
 *   before: Home <a>Old</a>    after: Start <a>Old</a> <a>New</a>    old words and the new link give Home Old New
 */
export function mergeTokens(sides: Record<Side, Token[]>, textSide: Side, identityOf: (child: Node) => Node): Token[] {
  const numbers = new Map<Node | Token, number>();
  const keyOf = (token: Token): string => {
    const { node } = token;
    if (node.kind !== 'element') return `${node.kind} ${node.value}`;
    const identity = isPlaced(token) ? token : identityOf(node);
    if (!numbers.has(identity)) numbers.set(identity, numbers.size);
    return String(numbers.get(identity));
  };
  const { before, after } = sides;
  const stretches: Token[][] = [];
  let done = 0;
  for (const { oldStart, oldEnd, newStart, newEnd } of replacements(before.map(keyOf), after.map(keyOf))) {
    const gap = { before: before.slice(oldStart, oldEnd), after: after.slice(newStart, newEnd) };
    stretches.push(before.slice(done, oldStart), mergeGap(gap, textSide));
    done = oldEnd;
  }
  return [...stretches, before.slice(done)].flat();
}
