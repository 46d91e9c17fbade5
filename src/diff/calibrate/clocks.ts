/** Finds the times on a page that are "now". They are clocks, though they did not tick between two samples. */
import { groupBy } from '../../base/group-by.js';
import { parsePattern } from '../../page/masks/pattern.js';
import { words } from '../../page/tree/tag-traits.js';
import { type Element, attributeOf, findAll } from '../../page/tree/tree.js';
import type { Span } from '../../page/masks/holes.js';
import { type ClockTime, Moment, clockTime, readTime } from '../noise/current-time.js';
import { isSpanOfTime, isToldAsAge } from '../noise/evidence.js';
import { type NoisyValue, type PageValue, attributeName, attributeValues, ownLeaves } from '../noise/noisy-values.js';
import { type DatePart, noiseOfPart, splitDates } from './split-dates.js';

/** Drawings, in which any number may stand. */
const NO_TIMES = words('d points transform viewBox');
const UNDER_A_DAY = /^(?!.*(?:d[aií]|jour|tag|week|semai?n|woche|mon|mois|mes|year|ann|jahr|año|\dd))/i;
const RANGE_MARK = /^\s?(?:[-–—]|to|till|until|bis|à)\s?$/i;
const TIMES = parsePattern('{time}');

export interface Clocks {
  values: NoisyValue[];
  /** Lists whose chosen option is a part of today's date. */
  selects: Element[];
}

interface Found {
  value: PageValue;
  span: Span;
  text: string;
  /** For a clock time with no date. */
  bareClock?: ClockTime;
}

function timesIn(value: PageValue): Found[] {
  if (
    NO_TIMES.has(attributeName(value) ?? '') ||
    value.text.startsWith('data:') ||
    !/\d|minut|second|hour|now/i.test(value.text)
  )
    return [];
  return TIMES.spansIn(value.text).map((span) => {
    const text = value.text.slice(span.start, span.end);
    const { date, clock } = readTime(text);
    return { value, span, text, bareClock: date.length === 0 ? clock : undefined };
  });
}

/** "09:00 to 17:00". `neighbours` are the times before and after it on the page. */
function isInRange({ value, span, text }: Found, neighbours: (Found | undefined)[]): boolean {
  if (text.match(/\d:\d\d(?::\d\d)?/g)?.length === 2) return true;
  return neighbours.some((other) => {
    if (other?.value !== value) return false;
    return RANGE_MARK.test(
      value.text.slice(Math.min(span.end, other.span.end), Math.max(span.start, other.span.start)),
    );
  });
}

function currentTimes(times: Found[], moment: Moment): Found[] {
  // On a timetable, or in a list of slots or of lengths, some time is always in the last half hour.
  const kindOf = ({ value: { element } }: Found): string => `${element.name} ${attributeOf(element, 'class')}`;
  const timetables = new Set(times.filter(({ bareClock }) => bareClock && !moment.isRecent(bareClock)).map(kindOf));
  return times.filter((found, index) => {
    const { value, span, text, bareClock } = found;
    if (isSpanOfTime(text)) return UNDER_A_DAY.test(text) && isToldAsAge(value, span);
    if (!bareClock) return moment.isUnixTime(text) || moment.isToday(readTime(text));
    if (timetables.has(kindOf(found)) || isInRange(found, [times[index - 1], times[index + 1]])) return false;
    return bareClock.isRound ? /\d[:h]\d/.test(text) && moment.isThisMinute(bareClock) : moment.isRecent(bareClock);
  });
}

function currentDateParts(document: Element, moment: Moment): DatePart[] {
  const numbers = (parts: DatePart[]): number[] => parts.map(({ digits }) => Number(digits));
  return splitDates(document).flatMap(({ date, clock }) => {
    if (!moment.isToday({ date: numbers(date) })) return [];
    const [hour = 0, minute = 0] = numbers(clock);
    return moment.isRecent(clockTime(hour, minute)) ? [...date, ...clock] : date;
  });
}

/** `now` is in Unix milliseconds. */
export function findClocks(document: Element, now: number): Clocks {
  const moment = new Moment(now);
  const all = findAll(document).flatMap((element) => [...attributeValues(element), ...ownLeaves(element)]);
  const current = groupBy(currentTimes(all.flatMap(timesIn), moment), ({ value }) => value);
  const values = [...current].map(([value, times]) => ({
    ...value,
    spans: times.map(({ span, text }) => ({ ...span, values: [text] })),
  }));
  const parts = [...new Set(currentDateParts(document, moment))];
  return {
    values: [...values, ...parts.flatMap(noiseOfPart)],
    selects: parts.filter(({ value }) => !value).map(({ element }) => element),
  };
}
