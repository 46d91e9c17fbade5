/** Both sides of a page for the report's Page view, with every change and where it is on each side. */
import { groupBy } from '../../base/group-by.js';
import { DOCUMENT, type Element, closest, findAll } from '../../page/tree/tree.js';
import { positionOf } from '../../page/tree/position.js';
import type { View } from '../../page/view/view.js';
import { effectText, placeText } from '../describe/change-text.js';
import { placedChange } from '../describe/describe.js';
import { causesOfEdits } from '../describe/explain.js';
import { changedSpans } from '../describe/words.js';
import type { Edit } from '../match/change.js';
import { matchViews } from '../match/match-views.js';
import { unifiedDiff } from '../match/unified-diff.js';
import { Marks, drawPage } from './draw-page.js';
import { standInFor } from './stand-ins.js';

/** A change in words, and the id of the element to scroll to on each side. */
export interface DrawnChange {
  text: string;
  /** The key of its cause. */
  cause: string;
  before?: string;
  after?: string;
}

/** A new page has no `before`, and a removed one no `after`. */
export interface PageView {
  before?: string;
  after?: string;
  /** All of them, with what a reader would see first. */
  changes: DrawnChange[];
  /** The whole unified diff. */
  diff: string;
}

type Partner = (element: Element) => Element | undefined;

/** So many earlier siblings are asked for their place on the other side, before the parent is. */
const MAX_SIBLINGS = 20;
const KNOCK_ON_RANK = 4;

const isUnseen = (element: Element): boolean => closest(element, (own) => standInFor(own).unseen === true) !== null;

/** Finds where an element that came or went would stand on the other side. */
function placeFinder(partnerOf: Partner): Partner {
  return (element) => {
    for (let current = element; current.parent; current = current.parent) {
      const { parent } = current;
      const { siblings, index } = positionOf(current);
      const earlier = siblings.slice(Math.max(0, index - MAX_SIBLINGS), index);
      for (const near of [...earlier.reverse(), parent]) {
        const partner = partnerOf(near);
        if (partner && partner.name !== DOCUMENT && !isUnseen(partner)) return partner;
      }
    }
    return undefined;
  };
}

function inverse(counterpart: Partner, after: View): Partner {
  let partners: Map<Element | undefined, Element> | undefined;
  return (element) => {
    partners ??= new Map(findAll(after.document).map((own) => [counterpart(own), own]));
    return partners.get(element);
  };
}

/** Marks the changed words, where the texts of the two elements stand in the same places. */
function markWords({ before, after }: Edit, marks: [Marks, Marks]): void {
  const [old, now] = [before!, after!].map(({ children }) => children.filter((node) => node.kind !== 'element'));
  if (old!.length !== now!.length) return;
  for (const [index, leaf] of old!.entries()) {
    const [oldSpans, newSpans] = changedSpans(leaf.value, now![index]!.value);
    marks[0].words.set(leaf, oldSpans);
    marks[1].words.set(now![index]!, newSpans);
  }
}

/** 0 for what a reader would see in the body, then the title, attributes, and what takes no room. */
function rankOf({ kind, before, after }: Edit): number {
  const element = (after ?? before)!;
  if (isUnseen(element)) return 3;
  if (kind === 'attribute') return 2;
  return element.name === 'title' ? 1 : 0;
}

export function changedPageView(before: View, after: View): PageView {
  const match = before.text === after.text ? undefined : matchViews([before, after]);
  const counterpart: Partner = (element) => match?.counterpart(element);
  const edits = match?.edits ?? [];
  const described = causesOfEdits(edits, [before, after]).changes;
  const ranks = groupBy(edits.keys(), (index) => (described[index]!.knockOn ? KNOCK_ON_RANK : rankOf(edits[index]!)));
  const order = [...ranks.keys()].sort((a, b) => a - b).flatMap((rank) => ranks.get(rank)!);
  const marks: [Marks, Marks] = [new Marks(), new Marks()];
  const placeBefore = placeFinder(counterpart);
  const placeAfter = placeFinder(inverse(counterpart, after));

  const changes = order.map((index): DrawnChange => {
    const change = placedChange(described[index]!);
    const edit = edits[index]!;
    if (edit.kind === 'text' && edit.before && edit.after) markWords(edit, marks);
    // Of a wrapper that came or went, only the tag did.
    const look = edit.values && edit.kind !== 'text' ? 'attribute' : edit.kind;
    const old = edit.before ?? placeBefore(edit.after!);
    const now = edit.after ?? placeAfter(edit.before!);
    return {
      text: `${placeText(change)}: ${effectText(change)}${change.knockOn ? ' (knock-on)' : ''}`,
      cause: change.cause,
      before: old && marks[0].add(old, edit.before ? look : undefined),
      after: now && marks[1].add(now, edit.after ? look : undefined),
    };
  });
  return {
    before: drawPage(before.document, marks[0]),
    after: drawPage(after.document, marks[1]),
    changes,
    diff: unifiedDiff(before.text, after.text),
  };
}

/** A page that is new, or was removed. */
export function lonePageView(side: 'before' | 'after', { document, text }: View): PageView {
  const diff = side === 'after' ? unifiedDiff('', text) : unifiedDiff(text, '');
  return { [side]: drawPage(document, new Marks()), changes: [], diff };
}
