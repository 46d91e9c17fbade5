import { groupBy } from '../../base/group-by.js';
import { count, plain } from '../../base/safe-text.js';
import { type Cause, MAX_PLACES, type Part } from './cause.js';
import { PLACE, partKey } from './families.js';

/** A selector up to this long reads well whole. */
const SHORT = 40;

/** `a, b and c`. */
function listText(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

function placeName({ places: [exact = [], ...general], context }: Cause): string {
  if (general.length === 0) return exact.slice(0, MAX_PLACES).join(', ') + (exact.length > MAX_PLACES ? ', …' : '');
  // With no context, a position is all that tells the reader which element is meant.
  if (exact.length === 1 && !context && exact[0]!.length <= SHORT) return exact[0]!;
  // The last rung is a bare tag, which says less than a few names do.
  const names =
    general.slice(0, -1).find(({ length }) => length === 1) ??
    general.find((rung) => rung.length > 0 && rung.length <= MAX_PLACES && rung.join().length <= 2 * SHORT);
  return names?.join(', ') ?? 'various elements';
}

/** Where, such as `td.price (Aeron Chair / Price)`. It is true of every change of the cause. */
export function causePlace(cause: Cause): string {
  return plain(placeName(cause) + (cause.context ? ` (${cause.context})` : ''));
}

/** What, such as `class −old +new (12 times)`. With one change on each of its `pages`, a cause needs no count. */
export function causeEffect(
  cause: Cause,
  { pages = 1, notes = [] }: { pages?: number; notes?: string[] } = {},
): string {
  const { effects, fields = [], varies = [], knockOn } = cause;
  const subject = fields.every((field) => field === 'text') ? '' : `${listText(fields.toSorted())} `;
  const remarks = [
    ...(cause.count > pages ? [count(cause.count, 'time')] : []),
    ...varies.map((what) => `${what} varies`),
    ...(knockOn ? [count(knockOn, 'knock-on change')] : []),
    ...notes,
  ];
  const effect = subject + effects.find((wording) => wording !== null)!;
  return plain(remarks.length > 0 ? `${effect} (${remarks.join(', ')})` : effect);
}

/** A line for each cause of one golden, up to `limit`, then a count of the changes that are left. */
export function causeLines(causes: Cause[], limit: number): string[] {
  const lines = causes.slice(0, limit).map((cause) => `${causePlace(cause)}: ${causeEffect(cause)}`);
  const more = causes.slice(limit).reduce((total, cause) => total + cause.count + (cause.knockOn ?? 0), 0);
  return more > 0 ? [...lines, `… and ${count(more, 'more change')}`] : lines;
}

/** What sets a cause apart from a commoner one whose effect reads the same, unless its place does. */
function distinction(cause: Cause, usual: Cause): string | undefined {
  const usualParts = new Set(usual.parts?.map(partKey));
  const isOwn = (part: Part): boolean => part[0] !== PLACE && !usualParts.has(partKey(part));
  const own = cause.family === usual.family ? cause.parts?.find(isOwn) : undefined;
  if (own) return cause.varies?.includes(own[0]) ? `with other ${own[0]}` : `with ${own[0]} "${own[2]}"`;
  const contextsDiffer = cause.context !== undefined && usual.context !== undefined && cause.context !== usual.context;
  return placeName({ ...cause, context: undefined }) === placeName({ ...usual, context: undefined }) && !contextsDiffer
    ? 'with other markup'
    : undefined;
}

/** Notes for the causes that read like a later one in the list. */
export function distinctions(causes: Cause[]): Map<Cause, string | undefined> {
  const notes = new Map<Cause, string | undefined>();
  for (const alike of groupBy(causes, ({ fields, effects }) =>
    JSON.stringify([fields, effects.find(Boolean)]),
  ).values()) {
    for (const cause of alike.slice(0, -1)) notes.set(cause, distinction(cause, alike.at(-1)!));
  }
  return notes;
}
