import { addTo } from '../../base/group-by.js';
import { ID_PLACEHOLDERS } from '../../page/built-in/generated-ids.js';
import { ID_REFERENCE } from '../../page/built-in/random-ids.js';
import { positionOf } from '../../page/tree/position.js';
import { type Element, closest, findAll } from '../../page/tree/tree.js';
import type { Edit } from '../match/change.js';

/** Attributes that hold an id or count a position. */
const NUMBERED = /^(?:id|for|name|tabindex|aria-(?:rowindex|posinset)|data-(?:index|row|row-?index|position|testid))$/;
/** A value with more numbers than this counts nothing. */
const MAX_NUMBERS = 4;

/** An element with a number of some sequence. */
interface Holder {
  element: Element;
  number: number;
}

/** The holders of one sequence on one page. */
interface Sequence {
  /** The first holder of each number, in the order of the page. */
  firsts: Holder[];
  indexOf: Map<number, number>;
  /** How far the numbers count up evenly, as an index. */
  evenUpTo: number;
  step: number | undefined;
  /** For each index, how many first holders before it came or went, and the last edit that brought or moved one. */
  earlier: { count: number; edit?: Edit }[];
}

/** Each number of a value, with the name of its sequence: `row-3` is 3 of `row-#`. Generated ids share one count. */
function numbersIn(attribute: string, value: string): [sequence: string, number: number][] {
  const parts = value.split(/(\d+)/);
  if (parts.length > 2 * MAX_NUMBERS + 1) return [];
  return parts.flatMap((part, index): [string, number][] => {
    if (index % 2 === 0) return [];
    const isGenerated = parts[index - 1]!.endsWith('[generated-');
    const name = isGenerated ? 'generated' : parts.with(index, '\0').join('');
    return [[`${attribute} ${name}`, Number(part)]];
  });
}

function sequenceOf(holders: Holder[], blockOf: (element: Element) => Edit | undefined): Sequence {
  const indexOf = new Map<number, number>();
  const firsts = holders.filter(({ number }) => !indexOf.has(number) && indexOf.set(number, indexOf.size));
  const [first, second] = firsts.map(({ number }) => number);
  const step = second === undefined ? undefined : second - first!;
  // Keys of records lie far apart, and a count goes up by one, or from its step as 10, 20, 30 does.
  const counts = step === 1 || step === first;
  const uneven = firsts.findIndex(({ number }, index) => index > 0 && (!counts || number !== first! + index * step!));
  const earlier: Sequence['earlier'] = [{ count: 0 }];
  for (const { element } of firsts) {
    const edit = blockOf(element);
    const last = earlier.at(-1)!;
    earlier.push(edit ? { count: last.count + Number(edit.kind !== 'moved'), edit } : last);
  }
  return { firsts, indexOf, step, earlier, evenUpTo: uneven < 0 ? Infinity : uneven - 1 };
}

/**
 * Explains numbers that stayed with their positions while the elements went on. The block that came, went or moved must
 * hold a number of the same sequence, and the shift must be just what it adds up to.
 */
export class Renumbering {
  private readonly blocks: Map<Element, Edit>;
  private readonly documents: [Element, Element];
  private readonly lists: Set<Element | null>;
  private readonly holders = new Map<Element, Map<string, Holder[]>>();
  private readonly sequences = new Map<Holder[], Sequence>();
  /** The explanation of each shift so far, by its old and new value. */
  private readonly shiftedIds = new Map<string, Edit>();

  /** `blocks` has the edit of each element that came, went or moved. */
  constructor(blocks: Map<Element, Edit>, documents: [Element, Element]) {
    this.blocks = blocks;
    this.documents = documents;
    this.lists = new Set([...blocks.keys()].map(({ parent }) => parent));
  }

  explain(edit: Edit): Edit | undefined {
    const attribute = edit.attribute!;
    const [old, now] = edit.values!;
    if (old === null || now === null || old.replace(/\d+/g, '0') !== now.replace(/\d+/g, '0')) return undefined;
    if (attribute === 'aria-setsize') return this.resized(edit);
    const followed = attribute === 'id' ? undefined : this.followedId(attribute, old, now);
    if (followed || !NUMBERED.test(attribute)) return followed;
    const explanation = this.shifted(edit, this.listsAround(edit)) ?? this.shifted(edit, this.documents);
    if (explanation && attribute === 'id') {
      for (const pair of [[old, now], ...this.generatedPairs(old, now)])
        this.shiftedIds.set(pair.join(' '), explanation);
    }
    return explanation;
  }

  private generatedPairs(old: string, now: string): string[][] {
    const after = now.match(ID_PLACEHOLDERS) ?? [];
    return (old.match(ID_PLACEHOLDERS) ?? []).map((id, index) => [id, after[index]!]);
  }

  /** A reference is explained if each id in it still means the element that it meant. */
  private followedId(attribute: string, old: string, now: string): Edit | undefined {
    let pairs = this.generatedPairs(old, now);
    if (pairs.length > 0 && old.replace(ID_PLACEHOLDERS, '') !== now.replace(ID_PLACEHOLDERS, '')) return undefined;
    if (pairs.length === 0 && (ID_REFERENCE.test(attribute) || old.startsWith('#'))) {
      const after = now.replace(/^#/, '').split(' ');
      pairs = old
        .replace(/^#/, '')
        .split(' ')
        .map((id, index) => [id, after[index]!]);
    }
    const found = pairs.filter(([from, to]) => from !== to).map((pair) => this.shiftedIds.get(pair.join(' ')));
    return found.includes(undefined) ? undefined : found[0];
  }

  /** The size of a set is the number of its items. */
  private resized({ before, after, values }: Edit): Edit | undefined {
    const [old, now] = [positionOf(before!).kin, positionOf(after!).kin];
    if (Number(values![1]) - Number(values![0]) !== now.length - old.length) return undefined;
    const item = (now.length > old.length ? now : old).find((element) => this.blocks.has(element));
    return item && this.blocks.get(item);
  }

  /** The nearest ancestors whose children came, went or moved. Two lists of a page may each count from one. */
  private listsAround({ before, after }: Edit): [Element, Element] {
    let [old, now] = [before!.parent, after!.parent];
    while (old && now && !this.lists.has(old) && !this.lists.has(now)) [old, now] = [old.parent, now.parent];
    return old && now ? [old, now] : this.documents;
  }

  private shifted(edit: Edit, roots: [Element, Element]): Edit | undefined {
    const [oldNumbers, newNumbers] = edit.values!.map((value) => numbersIn(edit.attribute!, value!));
    const changed = oldNumbers!.flatMap(([, number], index) => (number === newNumbers![index]![1] ? [] : index));
    if (changed.length !== 1) return undefined;
    const [name, oldNumber] = oldNumbers![changed[0]!]!;
    const [old, now] = [this.sequence(roots[0], name), this.sequence(roots[1], name)];
    const [from, to] = [old.indexOf.get(oldNumber), now.indexOf.get(newNumbers![changed[0]!]![1])];
    if (from === undefined || to === undefined || from > old.evenUpTo || to > now.evenUpTo) return undefined;
    const sameCount =
      old.firsts[0]!.number === now.firsts[0]!.number && (old.step ?? now.step) === (now.step ?? old.step);
    const keepsRole = (old.firsts[from]!.element === edit.before) === (now.firsts[to]!.element === edit.after);
    if (!sameCount || !keepsRole) return undefined;

    const [went, came] = [old.earlier[from]!, now.earlier[to]!];
    const own = this.blockOf(edit.after!);
    if (own?.kind === 'moved') return own;
    const nearest = [came.edit, went.edit];
    const move = nearest.find((candidate) => candidate?.kind === 'moved');
    if (to - from !== came.count - went.count) return move;
    return to > from ? came.edit : went.edit;
  }

  private blockOf(element: Element): Edit | undefined {
    const block = closest(element, (candidate) => this.blocks.has(candidate));
    return block ? this.blocks.get(block) : undefined;
  }

  private sequence(root: Element, name: string): Sequence {
    if (!this.holders.has(root)) {
      const found = new Map<string, Holder[]>();
      for (const element of findAll(root)) {
        for (const { name: attribute, value } of element.attributes.filter((one) => NUMBERED.test(one.name))) {
          for (const [sequence, number] of numbersIn(attribute, value)) addTo(found, sequence, { element, number });
        }
      }
      this.holders.set(root, found);
    }
    const holders = this.holders.get(root)!.get(name) ?? [];
    if (!this.sequences.has(holders)) {
      this.sequences.set(
        holders,
        sequenceOf(holders, (element) => this.blockOf(element)),
      );
    }
    return this.sequences.get(holders)!;
  }
}
