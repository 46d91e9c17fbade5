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

/** A change with the cause that it belongs to. */
export interface PlacedChange extends Change {
  /** A name for its place that is the same on every page. */
  place: string;
  /** The key of its cause. */
  cause: string;
  /** Set when an insertion, removal or move explains it, which is then its cause. It still counts for the verdict. */
  knockOn?: true;
}

/** A difference as tree matching finds it, before it is put into words. */
export interface Edit {
  kind: Change['kind'];
  before: Element | null;
  after: Element | null;
  attribute?: string;
  /** The two values, unless they are just the text of the element. */
  values?: [before: string | null, after: string | null];
  /** For text beside child elements, both texts with a mark where each child stands. */
  marked?: [before: string, after: string];
  /** For a removal and an addition that together only give an element another tag. The two share this list. */
  tags?: [before: string, after: string];
}

export function publicChange({ kind, selector, context, attribute, before, after }: Change): Change {
  if (attribute === undefined) return { kind, selector, context, before, after };
  return { kind, selector, context, attribute, before, after };
}
