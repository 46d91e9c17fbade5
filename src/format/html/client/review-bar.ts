import type { Notice, ReviewState } from '../model.js';
import { button, element } from './dom.js';

/** Says what the last answer did, and offers to undo it. */
export class ReviewBar {
  readonly element: HTMLElement;
  private readonly message = element('div', 'message');
  private readonly undo: HTMLButtonElement;

  constructor(onUndo: () => void) {
    this.undo = button('Undo', onUndo);
    this.undo.dataset.key = 'u';
    this.message.setAttribute('role', 'status');
    this.element = element('footer', '', this.message, this.undo);
    this.element.hidden = true;
  }

  show({ notice, undoes }: ReviewState): void {
    this.undo.hidden = undoes === undefined;
    this.undo.title = `Take back: ${undoes} (u)`;
    this.say(notice ?? { text: undoes ?? '', details: [], isProblem: false });
  }

  say({ text, details, isProblem }: Notice): void {
    const lines = details.map((line) => element('code', '', line));
    this.message.replaceChildren(element('strong', isProblem ? 'problem' : '', text), ...lines);
    this.element.hidden = text === '';
  }
}
