import { element, signButton } from './dom.js';

export interface Stepper {
  controls: HTMLElement;
  goTo(index: number): void;
}

/** Previous and next buttons, which go round. */
export function stepper(noun: string, total: number, onStep: (index: number) => void): Stepper {
  let current = 0;
  const position = element('span', 'position', `${noun} 1 of ${total}`);
  const goTo = (index: number): void => {
    current = (index + total) % total;
    position.textContent = `${noun} ${current + 1} of ${total}`;
    onStep(current);
  };
  const controls = element(
    'span',
    'controls',
    signButton('‹', `Previous ${noun}`, 'p', () => goTo(current - 1)),
    position,
    signButton('›', `Next ${noun}`, 'n', () => goTo(current + 1)),
  );
  controls.hidden = total === 0;
  return { controls, goTo };
}
