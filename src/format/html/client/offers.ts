/** The buttons of a cause or a golden: in a file it copies a command, and served it answers. */
import type { Answer, Offer } from '../model.js';
import { button, element } from './dom.js';

/** What a button is about. */
export type Subject = { cause: string } | { entry: number };
export type Offers = (offer: Offer, subject: Subject) => HTMLElement;

const ANSWERS: { answer: Answer; label: string; key: string; about: string }[] = [
  { answer: 'accept', label: 'Accept', key: 'a', about: 'Write this into the goldens' },
  { answer: 'reject', label: 'Reject', key: 'r', about: 'Throw away what these checks received, with all its changes' },
  { answer: 'noise', label: 'This is noise', key: 'm', about: 'Add a mask that hides it' },
];

function copyButton(command: string): HTMLElement {
  const label = 'Copy accept command';
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(command);
      made.textContent = 'Copied';
      setTimeout(() => made.replaceChildren(label), 2000);
    } catch {
      // Where the clipboard is closed to the page, the command is shown for copying by hand.
      made.replaceWith(element('code', '', command));
    }
  };
  const made = button(label, () => void copy(), command);
  made.dataset.key = 'c';
  return made;
}

export const copyOffers: Offers = ({ command }) => element('span', 'offers', command && copyButton(command));

export function answerOffers(onAnswer: (answer: Answer, subject: Subject) => void): Offers {
  return ({ command, maskable }, subject) => {
    const offered = ANSWERS.filter(({ answer }) => command !== undefined && (maskable || answer !== 'noise'));
    const buttons = offered.map(({ answer, label, key, about }) => {
      // The second half of a double click would land on the row that has moved up.
      const made = button(label, ({ detail }) => detail <= 1 && onAnswer(answer, subject), `${about} (${key})`);
      made.className = answer;
      made.dataset.key = key;
      return made;
    });
    return element('span', 'offers', ...buttons);
  };
}
