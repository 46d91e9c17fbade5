/** Finds the edits that only follow from another: through inheritance, `currentcolor`, `em`, or a parent's display. */
import type { Pair } from './align.js';
import type { StyleEdit } from './edits.js';
import { INHERITED, OF_ITEMS } from './properties.js';
import type { Resolver } from './resolve.js';

const PIXELS = /-?(?<![\d.])[\d.]+(?=px)/g;
/** A line that is gone takes its colour, width and offset along. */
const LEADS: Record<string, string> = {
  outline: 'outline-style',
  'text-decoration': 'text-decoration-line',
  'column-rule': 'column-rule-style',
};

/** Whether each length in a value stayed or grew by `factor`, and nothing else changed. */
function isScaled(before: string, after: string, factor: number): boolean {
  if (!Number.isFinite(factor) || before.replace(PIXELS, '') !== after.replace(PIXELS, '')) return false;
  const [old, now] = [before, after].map((value) => (value.match(PIXELS) ?? []).map(Number));
  // The lengths and the font sizes were all rounded.
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 0.11 + Math.abs(b) * 0.001;
  return old!.every((length, index) => length === now![index] || isNear(length * factor, now![index]!));
}

/** For each edit that follows from another, the one where the change began. Parents' edits must come first. */
export function findKnockOn(edits: StyleEdit[], resolver: Resolver): Map<StyleEdit, StyleEdit> {
  const byPair = new Map<Pair, Map<string, StyleEdit>>();
  for (const edit of edits) {
    const key = edit.type === 'property' ? `${edit.state} ${edit.name}` : `${edit.state} ${edit.type}`;
    byPair.set(edit.pair, (byPair.get(edit.pair) ?? new Map<string, StyleEdit>()).set(key, edit));
  }
  const own = (pair: Pair | null, state: number, name: string): StyleEdit | undefined =>
    pair ? byPair.get(pair)?.get(`${state} ${name}`) : undefined;
  const nearest = (start: Pair | null, state: number, name: string): StyleEdit | undefined => {
    for (let pair = start; pair; pair = pair.parent) {
      // What a wrapper that came or went has set reaches all inside it.
      const wrapper = pair.isWrapper && name in (pair.before ?? pair.after)!.styles[state]!;
      const edit = wrapper ? (own(pair, 0, 'added') ?? own(pair, 0, 'removed')) : own(pair, state, name);
      if (edit) return edit;
    }
    return undefined;
  };
  const valuesOf = ({ before, after }: Pair, state: number, name: string): string[] =>
    [before!, after!].map((node) => resolver.valueOf(node, state, name));
  const growthOf = ({ before, after }: Pair, state: number, of: 'self' | 'parent'): number => {
    const [old, now] = [before!, after!].map((node) => resolver.fontSize(of === 'self' ? node : node.parent!, state));
    return now! / old!;
  };
  const outermost = edits.find(
    ({ pair, name, state }) => name === 'font-size' && state === 0 && pair.after!.kind === 'html',
  );

  const sourceOfProperty = ({ pair, state, name }: StyleEdit): StyleEdit | undefined => {
    const [before = '', after = ''] = valuesOf(pair, state, name);
    if (state > 0 && valuesOf(pair, 0, name).join() === [before, after].join() && own(pair, 0, name)) {
      return own(pair, 0, name);
    }
    const inherited = INHERITED.has(name) ? nearest(pair.parent, state, name) : undefined;
    const colour = name === 'color' ? undefined : nearest(pair, state, 'color');
    const size = nearest(name === 'font-size' ? pair.parent : pair, state, 'font-size');
    // The value is what it was, and the golden only writes it otherwise beside what did change.
    if (before === after)
      return inherited ?? (name.endsWith('color') ? (colour ?? size) : (size ?? colour)) ?? own(pair, 0, name);

    const lead = own(pair, state, LEADS[name.replace(/-[a-z]+$/, '')] ?? '');
    if (lead && lead.name !== name && valuesOf(pair, state, lead.name)[1] === 'none') return lead;
    const parents = [pair.before!.parent!, pair.after!.parent!].map((node) => resolver.valueOf(node, state, name));
    if (inherited && parents[0] === before && parents[1] === after) return inherited;
    const [oldColour = '', newColour = ''] = colour ? valuesOf(pair, state, 'color') : [];
    // A background of the same colour as the text would hide it, so that is two edits.
    if (colour && oldColour.startsWith('#') && before.replaceAll(oldColour, newColour) === after) return colour;
    if (size && isScaled(before, after, growthOf(pair, state, name === 'font-size' ? 'parent' : 'self'))) return size;
    if (outermost && outermost.pair !== pair && isScaled(before, after, growthOf(outermost.pair, 0, 'self')))
      return outermost;
    if (name === 'font-weight' && /^(?:b|strong)$/.test(pair.after!.kind) && inherited) return inherited;
    const container = OF_ITEMS.has(name) ? own(pair.parent, state, 'display') : undefined;
    if (container && valuesOf(container.pair, state, 'display').filter((value) => /flex|grid/.test(value)).length === 1)
      return container;
    return own(pair, 0, 'kind');
  };

  const sourceOf = (edit: StyleEdit): StyleEdit | undefined => {
    const { type, pair, state } = edit;
    if (type === 'property') return sourceOfProperty(edit);
    // What lies in an element comes and goes with its display.
    const around = [...(byPair.get(pair.parent!)?.values() ?? [])].filter((other) => other.type === 'shown');
    if (type !== 'shown') return around[0];
    return around.find((other) => other.state === state) ?? own(pair, 0, 'shown');
  };

  const direct = new Map(edits.map((edit) => [edit, sourceOf(edit)]));
  const sources = new Map<StyleEdit, StyleEdit>();
  for (const edit of edits) {
    const chain = new Set([edit]);
    let source = edit;
    for (let next = direct.get(source); next && !chain.has(next); next = direct.get(source)) {
      source = sources.get(next) ?? next;
      chain.add(next).add(source);
    }
    // A colour and a font size that each explain the other leave one of them as the start.
    direct.delete(source);
    if (source !== edit) sources.set(edit, source);
  }
  return sources;
}
