/** Dates that are spread over fields or cells, one number in each: `<input name="day" value="25">` and so on. */
import { groupBy } from '../../base/group-by.js';
import { type Element, attributeOf, findAll } from '../../page/tree/tree.js';
import { type NoisyValue, type PageValue, attributeValues, ownLeaves } from '../noise/noisy-values.js';

/** A number that is all of a text or of a field's value. In a `select` it is the chosen option's, and has no `value`. */
export interface DatePart {
  element: Element;
  digits: string;
  value?: PageValue;
}

export interface SplitDate {
  /** The year, the month and the day, in some order. */
  date: DatePart[];
  /** The hour, the minute and perhaps the second, where they follow. */
  clock: DatePart[];
}

function partIn(element: Element): DatePart | undefined {
  if (element.name === 'select') {
    const [chosen] = findAll(element, (option) => attributeOf(option, 'selected') !== undefined);
    const digits = chosen && attributeOf(chosen, 'value');
    return digits && /^\d{1,4}$/.test(digits) ? { element, digits } : undefined;
  }
  const values =
    element.name === 'input' ? attributeValues(element).filter(({ place }) => place === 'value') : ownLeaves(element);
  const [value] = values;
  if (values.length !== 1 || element.name === 'option' || !/^\d{1,4}$/.test(value!.text)) return undefined;
  return { element, digits: value!.text, value };
}

function isDate(parts: DatePart[]): boolean {
  const small = parts.map(({ digits }) => Number(digits)).filter((number) => number >= 1 && number <= 31);
  const hasYear = [parts[0], parts[2]].some((part) => /^20[2-4]\d$/.test(part?.digits ?? ''));
  return hasYear && small.length === 2 && Math.min(...small) <= 12;
}

function clockAfter(parts: DatePart[]): DatePart[] {
  const fits = [/^(?:[01]\d|2[0-3])$/, /^[0-5]\d$/, /^[0-5]\d$/].map((form, index) =>
    form.test(parts[index]?.digits ?? ''),
  );
  if (!fits[0] || !fits[1]) return [];
  return parts.slice(0, fits[2] ? 3 : 2);
}

function datesIn(parts: DatePart[]): SplitDate[] {
  const dates: SplitDate[] = [];
  for (let start = 0; start + 3 <= parts.length; start++) {
    const date = parts.slice(start, start + 3);
    // Windows may overlap: which of them is the date shows only from its value.
    if (isDate(date)) dates.push({ date, clock: clockAfter(parts.slice(start + 3, start + 6)) });
  }
  return dates;
}

/** What the names of one date's fields share: `start` for `start_day`, `start-year` and `start[month]`. */
function stemOf({ element }: DatePart): string {
  return /^(.+)[-_[(.]\w+\W*$/.exec(attributeOf(element, 'name') ?? '')?.[1] ?? '';
}

export function splitDates(document: Element): SplitDate[] {
  const parts = findAll(document).flatMap((element) => partIn(element) ?? []);
  // The fields of two dates may stand in turns.
  const named = [...groupBy(parts, stemOf)].filter(([stem]) => stem !== '').map(([, own]) => own);
  return [parts, ...named].flatMap(datesIn);
}

/** A part as noise. A `select` has none: which of its options is chosen can only be hidden with the whole of it. */
export function noiseOfPart({ value, digits }: DatePart): NoisyValue[] {
  return value ? [{ ...value, spans: [{ start: 0, end: digits.length, hole: 'number', values: [digits] }] }] : [];
}
