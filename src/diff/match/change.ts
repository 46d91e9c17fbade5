import type { Element } from '../../page/tree/tree.js';

/** One difference between two pages. `before` and `after` are whole values; only printing shortens them. */
export interface Change {
  kind: 'text' | 'attribute' | 'added' | 'removed' | 'moved';
  /** Matches exactly this element: on the old page for `removed`, else on the new one. */
  selector: string;
  /** The nearest heading or label, or "row / column" in a table. */
  context: string | null;
  attribute?: string;
  before: string | null;
  after: string | null;
}

/** A change with a name for its place that is the same on every page, by which equal changes are grouped. */
export interface PlacedChange extends Change {
  place: string;
  /** Set when an insertion, removal or move nearby explains it. It still counts for the verdict. */
  knockOn?: true;
  /** For an element that came or went, the kinds of markup in it. */
  shape?: string;
  /** For text beside child elements, both texts with a mark where each child stands. */
  marked?: [before: string, after: string];
}

/** A difference as tree matching finds it, before it is put into words. */
export interface Edit {
  kind: Change['kind'];
  before: Element | null;
  after: Element | null;
  attribute?: string;
  /** The two values, unless they are just the text of the element. */
  values?: [before: string | null, after: string | null];
}

export function publicChange({ kind, selector, context, attribute, before, after }: PlacedChange): Change {
  if (attribute === undefined) return { kind, selector, context, before, after };
  return { kind, selector, context, attribute, before, after };
}
