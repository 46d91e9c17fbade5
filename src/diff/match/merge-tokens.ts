/** Merges the old and the new content of one element. */
import type { Node } from '../../page/tree/tree.js';
import { replacements } from './replacements.js';

export type Side = 'before' | 'after';

/** A word, a run of spaces, a child, or one tag of a wrapper. */
export interface Token {
  node: Node;
  tag?: 'start' | 'end';
  /** For a child that came, went or moved, whether it is to stand here. */
  stands?: boolean;
}

export const isSpace = ({ node }: Token): boolean => node.kind === 'text' && node.value.startsWith(' ');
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

/** What stands between two children that stayed. */
function mergeStretch({ before, after }: Record<Side, Token[]>, textSide: Side): Token[] {
  const keysOf = (tokens: Token[], side: Side): string[] =>
    tokens.map(({ node }) => (node.kind === 'element' ? side : `${node.kind} ${node.value}`));
  const merged: Token[][] = [];
  let done = 0;
  for (const { oldStart, oldEnd, newStart, newEnd } of replacements(keysOf(before, 'before'), keysOf(after, 'after'))) {
    const gap = { before: before.slice(oldStart, oldEnd), after: after.slice(newStart, newEnd) };
    merged.push(before.slice(done, oldStart), mergeGap(gap, textSide));
    done = oldEnd;
  }
  return [...merged, before.slice(done)].flat();
}

function cutAtStayed(tokens: Token[]): { stayed: Token[]; stretches: Token[][] } {
  const stayed: Token[] = [];
  const stretches: Token[][] = [[]];
  for (const token of tokens) {
    if (token.node.kind === 'element' && !isPlaced(token)) {
      stayed.push(token);
      stretches.push([]);
    } else stretches.at(-1)!.push(token);
  }
  return { stayed, stretches };
}

/**
 * The words of `textSide`, with the children that are to stand. Both sides have the others in the same order.
 *   before: Home <a>Old</a>    after: Start <a>Old</a> <a>New</a>    old words and the new link give Home Old New
 */
export function mergeTokens(sides: Record<Side, Token[]>, textSide: Side): Token[] {
  const [old, now] = [cutAtStayed(sides.before), cutAtStayed(sides.after)];
  return now.stretches.flatMap((after, index) => [
    ...mergeStretch({ before: old.stretches[index]!, after }, textSide),
    ...now.stayed.slice(index, index + 1),
  ]);
}
