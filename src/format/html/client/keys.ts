import { CAUSES, GOLDENS, currentRow, moveBy } from './cursor.js';
import { element } from './dom.js';

/** A key that is held down must not answer one cause after another. */
const NO_REPEAT = /^[armu]$/;

function nextView(): void {
  const pressed = currentRow()?.querySelector('.choices [aria-pressed=true]');
  const next = pressed?.nextElementSibling ?? pressed?.parentElement?.firstElementChild;
  (next as HTMLElement | undefined)?.click();
}

/** Any other key presses the button that carries it: in the current row, or else outside all rows. */
function buttonFor(key: string): HTMLElement | undefined {
  const carriers = [...document.querySelectorAll<HTMLElement>('button[data-key]')];
  const row = currentRow();
  return carriers.find(
    (own) => own.dataset.key === key && own.checkVisibility() && (row?.contains(own) || !own.closest('main')),
  );
}

export function listenToKeys(filter: HTMLInputElement): void {
  const whileTyping: Record<string, () => void> = { Enter: () => moveBy(GOLDENS, 1), Escape: () => filter.blur() };
  const otherwise: Record<string, () => void> = {
    j: () => moveBy(GOLDENS, 1),
    k: () => moveBy(GOLDENS, -1),
    J: () => moveBy(CAUSES, 1),
    K: () => moveBy(CAUSES, -1),
    v: nextView,
    '/': () => filter.select(),
  };
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && NO_REPEAT.test(key))) return;
    const pressed = target === filter ? undefined : buttonFor(key === '=' ? '+' : key);
    const action = (target === filter ? whileTyping : otherwise)[key] ?? (pressed && (() => pressed.click()));
    if (!action) return;
    event.preventDefault();
    action();
  });
}

export function keyHelp(isServed: boolean): HTMLElement {
  const answers = isServed ? ['a:accept', 'r:reject', 'm:noise', 'u:undo'] : ['c:copy'];
  const entries = ['j k:golden', 'J K:cause', 'n p:change', 'v:view', ...answers, '/:filter'].map((entry) => {
    const [keys, action] = entry.split(':');
    return element('span', '', ...keys!.split(' ').map((key) => element('kbd', '', key)), ` ${action}`);
  });
  return element('div', 'keys muted', ...entries);
}
