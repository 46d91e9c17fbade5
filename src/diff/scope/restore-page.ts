/**
 * A golden lacks what lies outside its root, its scripts, and all that masks hide. Selectors are written for the page
 * as served, so those parts are put back around the golden's own elements, as the new page has them.
 */
import { ID_PLACEHOLDERS } from '../../page/built-in/generated-ids.js';
import {
  type Attribute,
  type Element,
  append,
  appendLeaf,
  attributeOf,
  classesOf,
  copyElement,
  findAll,
  isElement,
  walk,
} from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { matchTrees } from '../match/match-trees.js';
import { type Lean, type Seating, seat } from './seating.js';

/** For each element of a golden's view, the one that stands for it in a restored page. */
export type Restored = Map<Element, Element>;

interface Pairing {
  /** The element of the new view that an old one became. */
  newSelves: Map<Element, Element>;
  /** Whether the view made an element up: the frame around a root, or a `tbody` around bare rows. */
  isMadeUp: (element: Element) => boolean;
}

function pairingOf(before: View, after: View): Pairing {
  const match = matchTrees(before.document, after.document);
  const elements = findAll(after.document);
  const newSelves = new Map([[before.document, after.document]]);
  for (const element of elements) {
    const old = match.counterpart(element);
    if (old) newSelves.set(old, element);
  }
  const madeUp = elements.filter(({ origin }) => !origin);
  const frame = new Set(madeUp.map(({ name }) => name).filter((name) => /^(?:html|head|body)$/.test(name)));
  const isMadeUp = (element: Element): boolean =>
    !element.origin || frame.has(element.name) || newSelves.get(element)?.origin === null;
  return { newSelves, isMadeUp };
}

/** The child elements that a page really had. */
function realChildren(parent: Element, { isMadeUp }: Pairing): Element[] {
  const children: Element[] = [];
  walk(parent, (node) => {
    if (!isElement(node) || isMadeUp(node)) return;
    children.push(node);
    return 'skip';
  });
  return children;
}

/** The old classes, and the served ones behind those that are masked alike on both sides. */
function restoredClasses(old: Element, now: Element): string {
  const [was, shown, served] = [classesOf(old), classesOf(now), classesOf(now.origin!)];
  const maskedAlike = shown.every((name) => served.includes(name) || was.includes(name));
  return [...was, ...(maskedAlike ? served.filter((name) => !shown.includes(name)) : [])].join(' ');
}

/** An attribute that reads the same in both views gets its served value. Any other keeps the golden's. */
function restoredAttributes(old: Element, now: Element): Attribute[] {
  const shown = (element: Element, name: string): string | undefined =>
    attributeOf(element, name)?.replace(ID_PLACEHOLDERS, '\0');
  const changed = ({ name }: Attribute): boolean => shown(old, name) !== shown(now, name);
  const own = old.attributes
    .filter(changed)
    .map(({ name, value }) => ({ name, value: name === 'class' ? restoredClasses(old, now) : value }));
  return [...now.origin!.attributes.filter((attribute) => !changed(attribute)), ...own];
}

function ownText({ children }: Element): string {
  return children.map((node) => (node.kind === 'text' ? node.value : '')).join('');
}

class Restorer {
  readonly restored: Restored = new Map();
  /** Whether an element that is gone may have stood on either side of something that the golden lacks. */
  isUnsure = false;
  private readonly pairing: Pairing;
  private readonly lean: Lean;

  constructor(pairing: Pairing, lean: Lean, [before, after]: [View, View]) {
    this.pairing = pairing;
    this.lean = lean;
    this.restored.set(before.document, copyElement(after.page.document));
    // The map grows as children are added, and so serves as the queue.
    for (const [old, copy] of this.restored) {
      const now = pairing.newSelves.get(old);
      if (now) this.fillFromBoth([old, now], now.origin ?? after.page.document, copy);
      else this.fillFromGolden(old, copy);
    }
    this.restored.delete(before.document);
  }

  private add(parent: Element, elements: Element[] = []): void {
    for (const old of elements) {
      const now = this.pairing.newSelves.get(old);
      this.restored.set(old, append(parent, copyElement(old, now ? restoredAttributes(old, now) : old.attributes)));
    }
  }

  private fillFromGolden(old: Element, copy: Element): void {
    for (const node of old.children) {
      if (isElement(node)) this.add(copy, [node]);
      else appendLeaf(copy, node.kind, node.value);
    }
  }

  /** Copies the content of `served`, with the old children in the places of the new ones. */
  private fillFromBoth([old, now]: [Element, Element], served: Element, copy: Element): void {
    const [olds, news] = [realChildren(old, this.pairing), realChildren(now, this.pairing)];
    const seating: Seating = seat(olds, news, { ...this.pairing, lean: this.lean, hasEnds: now.origin !== null });
    // A view drops spaces and masks text, which `:empty` can tell.
    const sameText = olds.length === news.length && ownText(old) === ownText(now);
    if (!sameText && ownText(old) !== '') appendLeaf(copy, 'text', ownText(old));
    let parent = copy;
    this.add(copy, seating.first);
    walk(
      served,
      (node) => {
        if (!isElement(node)) {
          if (sameText || parent !== copy) appendLeaf(parent, node.kind, node.value);
          return;
        }
        const seated = seating.seats.get(node);
        if (seated) {
          this.add(parent, seated);
          return 'skip';
        }
        this.isUnsure ||= seating.leaned;
        parent = append(parent, copyElement(node));
      },
      () => {
        parent = parent.parent!;
      },
    );
    this.add(copy, seating.last);
  }
}

/** The page that a golden was recorded from. Where that is in doubt, the two extremes of what it may have been. */
export function restoredPages(before: View, after: View): Restored[] {
  const pairing = pairingOf(before, after);
  const early = new Restorer(pairing, 'early', [before, after]);
  return early.isUnsure ? [early.restored, new Restorer(pairing, 'late', [before, after]).restored] : [early.restored];
}
