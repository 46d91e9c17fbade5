import { count } from '../../../base/safe-text.js';
import { button, element } from './dom.js';

/** One click adds at most so many, which keeps the page responsive. */
const STEP = 2000;

interface LongList<Item> {
  items: Item[];
  /** How many show at first. */
  first: number;
  render(this: void, item: Item): Node;
}

/** Fills `list`, and answers it together with a button that shows the rest. */
export function longList<Item>(list: HTMLElement, { items, first, render }: LongList<Item>): HTMLElement {
  let shown = 0;
  const showMore = (amount: number): void => {
    list.append(...items.slice(shown, shown + amount).map((item) => render(item)));
    shown += amount;
    const left = items.length - shown;
    more.hidden = left <= 0;
    more.textContent = `Show ${count(Math.min(left, STEP), 'more', 'more')}${left > STEP ? ` of ${count(left, 'left', 'left')}` : ''}`;
  };
  const more = button('', () => showMore(STEP));
  more.className = 'more';
  showMore(first);
  return element('div', '', list, more);
}

export function codeList(items: string[], first: number): HTMLElement {
  return longList(element('ul'), { items, first, render: (item) => element('li', '', element('code', '', item)) });
}
