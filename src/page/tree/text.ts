import { flowOf } from './elements.js';
import { type Element, walk } from './tree.js';

/** The text of an element on one line, with a space between blocks. It stops soon after `limit` characters. */
export function visibleText(element: Element, limit = Infinity): string {
  let text = '';
  const separate = (child: Element): void => {
    if (flowOf(child) !== 'inline') text += ' ';
  };
  walk(
    element,
    (node) => {
      if (node.kind === 'text') text += node.value;
      else if (node.kind === 'element') separate(node);
      return text.length > limit ? 'stop' : undefined;
    },
    separate,
  );
  return text.replace(/[ \t\n\f\r]+/g, ' ').trim();
}
