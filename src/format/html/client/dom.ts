/** Builds elements. Text from a page only ever becomes a text node. */
import { plain } from '../../../base/safe-text.js';

export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) if (child) made.append(typeof child === 'string' ? plain(child) : child);
  return made;
}

export function button(label: string, onClick: (event: MouseEvent) => void, title = ''): HTMLButtonElement {
  const made = element('button', '', label);
  if (title) made.title = title;
  made.addEventListener('click', onClick);
  return made;
}

/** A button whose face is a sign. `key` presses it while its golden is the current one. */
export function signButton(sign: string, name: string, key: string, onClick: () => void): HTMLButtonElement {
  const made = button(sign, onClick, `${name} (${key})`);
  made.setAttribute('aria-label', name);
  made.dataset.key = key;
  return made;
}

/** Buttons of which one is pressed, at first the first. */
export function choices<Label extends string>(labels: Label[], onChoice: (label: Label) => void): HTMLElement {
  const buttons = labels.map((label) =>
    button(label, () => {
      press(label);
      onChoice(label);
    }),
  );
  const press = (chosen: Label): void =>
    buttons.forEach((own, index) => own.setAttribute('aria-pressed', String(labels[index] === chosen)));
  press(labels[0]!);
  return element('span', 'choices', ...buttons);
}

/** Calls back once, as soon as an element takes room. */
export function whenShown(target: Element, callback: () => void): void {
  const observer = new ResizeObserver(() => {
    if (target.clientWidth === 0) return;
    observer.disconnect();
    requestAnimationFrame(callback);
  });
  observer.observe(target);
}
