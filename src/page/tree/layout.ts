import { type WhiteSpace, flowOf, whiteSpaceOf } from './elements.js';
import type { Flow } from './tag-traits.js';
import type { Element } from './tree.js';

/** What follows from a canonical start tag. Equal tags share one, so it is worked out once for all of them. */
export interface Layout {
  flow: Flow;
  /** Null when it inherits its parent's. */
  whiteSpace: WhiteSpace | null;
  /** The start tag, once it has been written. */
  markup: string;
}

export function layoutOf(element: Element): Layout {
  if (element.layout) return element.layout;
  const own = whiteSpaceOf(element, 'collapse');
  const inherits = own === 'collapse' && whiteSpaceOf(element, 'preserve') !== own;
  return (element.layout = { flow: flowOf(element), whiteSpace: inherits ? null : own, markup: '' });
}
