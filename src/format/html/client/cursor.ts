/** The cause or golden that keys act on. It is the last one moved to, clicked or focused. */

export const CAUSES = 'tr.cause';
export const GOLDENS = 'details:not([hidden])';

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

/** Undefined when the filter hides it. */
export function currentRow(): HTMLElement | undefined {
  return document.querySelector<HTMLElement>('[aria-current]:not([hidden])') ?? undefined;
}

function setCurrent(row: Element): void {
  document.querySelector('[aria-current]')?.removeAttribute('aria-current');
  row.setAttribute('aria-current', 'true');
}

export function followPointerAndFocus(): void {
  const follow = (target: EventTarget | null): void => {
    const row = target instanceof Element && target.closest(`${CAUSES}, ${GOLDENS}`);
    if (row) setCurrent(row);
  };
  for (const type of ['pointerdown', 'focusin']) document.addEventListener(type, ({ target }) => follow(target));
  // A click in a frame shows here only as the loss of focus.
  addEventListener('blur', () => setTimeout(() => follow(document.activeElement?.closest('iframe') ?? null)));
}

export interface Place {
  rows: string;
  index: number;
}

export function currentPlace(): Place {
  const row = currentRow();
  const rows = row?.matches(GOLDENS) ? GOLDENS : CAUSES;
  return { rows, index: row ? all(rows).indexOf(row) : 0 };
}

/** Goes to a row, or to the last if there are fewer. */
export function moveTo({ rows, index }: Place, scroll: ScrollLogicalPosition): void {
  const shown = all(rows);
  const row = shown[Math.max(0, Math.min(shown.length - 1, index))];
  if (!row) return;
  if (row instanceof HTMLDetailsElement) row.open = true;
  setCurrent(row);
  (row.querySelector('summary') ?? row).focus({ preventScroll: true });
  row.scrollIntoView({ block: scroll });
}

export function moveBy(rows: string, step: number): void {
  const index = all(rows).indexOf(currentRow()!) + step;
  // Past the last cause that shows, there may be more.
  if (rows === CAUSES && index === all(rows).length)
    document.querySelector<HTMLElement>('.causes + .more:not([hidden])')?.click();
  moveTo({ rows, index }, rows === GOLDENS ? 'start' : 'nearest');
}
