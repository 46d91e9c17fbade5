/** What the edit was that changed a text or an attribute, and the ways to say it. */
import { clip, plain } from '../../base/safe-text.js';
import { words } from '../../page/tree/tag-traits.js';
import { type Cause, type Part, causeKey } from '../causes/cause.js';
import { PLACE } from '../causes/families.js';
import type { Change } from '../match/change.js';
import { effectText, showChanged } from './change-text.js';
import { type Identity, brokenValuesIn, identityInFamily } from './identity.js';
import { changedSpans } from './words.js';

/** These hold words for people, as text does. */
const LABELS = words('text alt title aria-label aria-description placeholder label content value');
const URLS = words('href src action formaction poster cite data-href data-src data-url xlink:href');
const MAX_WORDS = 60;
const MAX_PIECES = 3;
const MAX_CLASSES = 12;
/** Two letters make a word, and a version is as good as one. A bare number may mean anything. */
const MEANINGFUL = /\p{L}\p{M}*\p{L}|\p{sc=Han}|\d\.\d+\.\d/u;
const WORD_BEFORE = /\p{L}[\p{L}\p{M}_-]{0,30}\P{L}{0,12}$/u;
const WORD_AFTER = /^\P{L}{0,12}\p{L}[\p{L}\p{M}_-]{0,30}/u;

export type ValueEdit = Identity & Pick<Cause, 'effects' | 'fields'>;

export interface ValueChange extends Pick<Change, 'attribute' | 'before' | 'after'> {
  place: string;
  /** For text beside child elements, both texts with a mark where each child stands. */
  marked?: [before: string, after: string];
}

/** A run of changed words, with the nearest word on each side. */
interface Piece {
  before: string;
  after: string;
  left: string;
  right: string;
}

function lacking(items: string[], others: string[]): string[] {
  const known = new Set(others);
  return items.filter((item) => !known.has(item));
}

function classEdit(before: string, after: string): Omit<ValueEdit, 'fields'> {
  const [old, now] = [before.split(' ').filter(Boolean), after.split(' ').filter(Boolean)];
  const [went, came] = [lacking(old, now), lacking(now, old)];
  const signed = (sign: string, names: string[], others: string[]): string[] =>
    names.slice(0, MAX_CLASSES).map((name) => sign + clip(showChanged(name, others.join(' ')), MAX_WORDS));
  const shown = [...signed('−', went, came), ...signed('+', came, went)].slice(0, MAX_CLASSES);
  const more = went.length + came.length - shown.length;
  return { key: causeKey('class', went, came), effects: [shown.join(' ') + (more > 0 ? ` and ${more} more` : '')] };
}

function splitUrl(url: string): { rest: string; parameters: string[] } {
  const [, path, query = '', fragment] = /^([^?#]*)(?:\?([^#]*))?([^]*)$/.exec(url)!;
  return { rest: path! + fragment!, parameters: query.split('&').filter(Boolean) };
}

/** Undefined unless the two URLs differ in some parameters and nothing else. */
function parameterEdit(before: string, after: string): (Identity & { wording: string }) | undefined {
  const [old, now] = [splitUrl(before), splitUrl(after)];
  const [went, came] = [lacking(old.parameters, now.parameters), lacking(now.parameters, old.parameters)];
  const restIsEqual =
    old.rest === now.rest && lacking(old.parameters, went).join('&') === lacking(now.parameters, came).join('&');
  if (!restIsEqual || went.length + came.length === 0) return undefined;
  const nameOf = (parameter: string): string => parameter.split('=', 1)[0]!;
  const [oldNames, newNames] = [went.map(nameOf), came.map(nameOf)];
  // A parameter that came, went or got another name may hold a value of the page's own.
  const parts: Part[] = [];
  const trait = (parameter: string, otherNames: string[]): string => {
    if (otherNames.includes(nameOf(parameter))) return parameter;
    parts.push(['value', nameOf(parameter), parameter]);
    return nameOf(parameter);
  };
  const traits = [went.map((one) => trait(one, newNames)), came.map((one) => trait(one, oldNames))];
  const [from, to] = [went.join('&'), came.join('&')];
  const [shownFrom, shownTo] = [clip(showChanged(from, to), MAX_WORDS), clip(showChanged(to, from), MAX_WORDS)];
  let wording = `parameter ${shownFrom} → ${shownTo}`;
  if (from === '') wording = `parameter ${shownTo} added`;
  if (to === '') wording = `parameter ${shownFrom} removed`;
  return { ...identityInFamily(['parameter', traits, brokenValuesIn(to)], parts), wording };
}

/** The words that differ. A name that changed twice in one text is one piece. */
function piecesOf(before: string, after: string): Piece[] {
  const [old, now] = changedSpans(before, after);
  const pieces = new Map<string, Piece>();
  for (const [index, { text, changed }] of old.entries()) {
    if (!changed) continue;
    const left = WORD_BEFORE.exec(old[index - 1]?.text.slice(-MAX_WORDS) ?? '')?.[0] ?? '';
    const right = WORD_AFTER.exec(old[index + 1]?.text ?? '')?.[0] ?? '';
    pieces.set(`${text}\0${now[index]!.text}`, { before: text, after: now[index]!.text, left, right });
  }
  return [...pieces.values()];
}

function piecesText(pieces: Piece[], sides: ('left' | 'right')[]): string | null {
  if (pieces.length === 0 || pieces.some((piece) => sides.some((side) => piece[side] === ''))) return null;
  const [{ before, after }] = pieces as [Piece];
  if (pieces.length === 1 && sides.length === 0 && (before === '' || after === '')) {
    return plain(`${before === '' ? 'gains' : 'loses'} "${clip(before + after, MAX_WORDS)}"`);
  }
  const sideText = (own: 'before' | 'after', other: 'before' | 'after'): string => {
    const texts = pieces.slice(0, MAX_PIECES).map((piece) => {
      const changed = clip(showChanged(piece[own], piece[other]), MAX_WORDS);
      return (sides.includes('left') ? piece.left : '') + changed + (sides.includes('right') ? piece.right : '');
    });
    return plain(`"…${texts.join('…')}…"`.replace(/…+/g, '…'));
  };
  const more = pieces.length > MAX_PIECES ? ` and ${pieces.length - MAX_PIECES} more` : '';
  return `${sideText('before', 'after')} → ${sideText('after', 'before')}${more}`;
}

function wordEdit(field: string, change: ValueChange & { before: string; after: string }): Omit<ValueEdit, 'fields'> {
  const pieces = piecesOf(change.before, change.after);
  const changed = (change.marked ? piecesOf(...change.marked) : pieces).map(({ before, after }) => [before, after]);
  const standsAlone = pieces.length > 0 && pieces.every(({ before, after }) => MEANINGFUL.test(`${before} ${after}`));
  const surroundings: ('left' | 'right')[][] = standsAlone ? [[]] : [['left', 'right'], ['left'], ['right']];
  const effects = surroundings.map((sides) => piecesText(pieces, sides));
  if (standsAlone && LABELS.has(field)) return { key: causeKey('label', changed), effects };
  if (standsAlone && URLS.has(field)) return { key: causeKey('url', changed), effects };
  if (field === 'text') return { key: causeKey(field, changed, change.place), effects };
  // In an attribute, the word before a number is its name: `c=0` and `page=0` are two things.
  const names = standsAlone ? [] : pieces.map(({ left }) => left.replace(/\d+/g, '0'));
  return { ...identityInFamily([field, changed, names], [[PLACE, '', change.place]]), effects };
}

export function valueEdit(change: ValueChange): ValueEdit {
  const { attribute, before, after, place } = change;
  const field = attribute ?? 'text';
  const fields = [clip(field, MAX_WORDS)];
  if (attribute === 'class' && before?.split(' ').sort().join() !== after?.split(' ').sort().join()) {
    return { ...classEdit(before ?? '', after ?? ''), fields };
  }
  const exact = effectText({ kind: 'text', before, after });
  if (before === null || after === null) {
    const parts: Part[] = [
      ['value', '', before ?? after!],
      [PLACE, '', place],
    ];
    return {
      ...identityInFamily([field, after === null, brokenValuesIn(after ?? '')], parts),
      effects: [exact],
      fields,
    };
  }
  const parameters = URLS.has(field) ? parameterEdit(before, after) : undefined;
  if (parameters) {
    const { wording, ...identity } = parameters;
    return { ...identity, effects: [wording], fields };
  }
  const edit = wordEdit(field, { ...change, before, after });
  return { ...edit, effects: [exact, ...edit.effects], fields };
}
