export const TIME = '[time]';

const MONTH = String.raw`(?:jan(?:uary|vier|v|uar)?|feb(?:ruary|ruar)?|f[ée]v(?:rier|r)?|mar(?:ch|s)?|m[äa]rz|apr(?:il)?|avr(?:il)?|ma[yi]|jun[ei]?|juin|jul[yi]?|juil(?:let)?|aug(?:ust)?|ao[uû]t|sep(?:t|tember|tembre)?|o[ck]t(?:ober|obre)?|nov(?:ember|embre)?|d[eé][cz](?:ember|embre)?|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)(?![a-z\u00c0-\u024f])\.?`;
const WEEKDAY = String.raw`(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch)\.?,?\s`;
const DAY = String.raw`(?:[0-2]?\d|3[01])(?:st|nd|rd|th|er)?(?![\d:]|[.,]\d)`;
const YEAR = String.raw`(?:19|20|21)\d\d`;
const HALF = String.raw`\s?[ap]\.?m\b\.?`;
const ZONE = String.raw`(?:Z|\s?(?:UTC|GMT|[ECMP][SD]T|CES?T|BST)\b|(?:(?<=:\d\d:\d\d)\s)?[+-](?:0\d|1[0-4]):?[034][05]\b)*`;
const CLOCK = String.raw`(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-6]\d(?:[.,]\d+)?)?(?!\d)(?:${HALF})?${ZONE}`;
const UNIT = String.raw`(?:\d+|an?|a few|less than an?|about (?:\d+|an?))\s?(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year|[smhd])s?`;

const DATES = [
  String.raw`${YEAR}[-/.][01]?\d[-/.][0-3]?\d(?:T${CLOCK})?`,
  String.raw`[0-3]?\d[-/.][0-3]?\d[-/.]${YEAR}`,
  String.raw`[0-3]?\d/[0-3]?\d/\d\d|[0-3]\d\.[01]\d\.\d\d(?!\.\d)`,
  String.raw`${YEAR}\s${MONTH}\s${DAY}`,
  String.raw`${DAY}\.?[\s-](?:of\s|de\s)?${MONTH}(?:,?[\s-](?:de\s)?${YEAR})?`,
  String.raw`${MONTH}\s(?:${DAY}(?:,?\s${YEAR}|\s${CLOCK}\s${YEAR})?|${YEAR})`,
];
const CALENDAR_FORMS = [
  String.raw`(?:${WEEKDAY})?(?:${DATES.join('|')})`,
  String.raw`${YEAR}年\s?\d\d?月\s?\d\d?日`,
  String.raw`(?:(?:today|yesterday),?\s(?:at\s)?)?${CLOCK}`,
  String.raw`(?:[01]?\d|2[0-3])h[0-5]\d\b`,
  String.raw`(?:0?\d|1[0-2])${HALF}`,
  String.raw`(?<=\d,\s)(?:noon|midnight)\b`,
];
/** What `::time` hides. Goldens depend on it, so it never grows. */
const FORMS = [...CALENDAR_FORMS, String.raw`${UNIT}(?:,?\s${UNIT})?\sago\b|just now\b`];

const AGE_UNIT = String.raw`(?:se[ck](?:ond[eo]?|unde|undo)?|segundo|min(?:ut[eo])?|hour|hr|heure|stunde|hora|day|jour|tage?|d[ií]a|week|semaine|woche|semana|month|mois|monate?|mes(?:es)?|year|ann[ée]e|jahre?|año)[sn]?`;
const ROUGHLY = String.raw`(?:(?:about|over|almost|nearly|less than|half|environ|moins d[e']|etwa|weniger als|menos de)\s?)?`;
const AGE_PART = String.raw`(?:(?:\d{1,4}\s?|(?:an?|one|a few|une?|eine[rm]?|una)\s)${AGE_UNIT}|\d{1,3}[smhd](?=\sago))`;

/** A span of time, such as "about 1 hour". What stands around it says whether it is an age. */
export const AGE: string = String.raw`${ROUGHLY}${AGE_PART}(?:,?\s${AGE_PART})?|just now`;
/** Seconds or milliseconds, from 2017 to 2039. */
const UNIX_TIME = String.raw`(?:1[5-9]|2[01])\d{8}(?:\d{3}|\.\d{1,9})?`;
/** `202603`, `20260304`, `20260304101530`, and `2026-03` or `2026/03`. */
const COMPACT_DATE = String.raw`20[2-4]\d(?:(?:0[1-9]|1[0-2])(?:[0-3]\d(?:T?[0-2]\d[0-5]\d(?:[0-5]\d)?Z?)?)?|[-/](?:0[1-9]|1[0-2]))`;
const CALENDAR_FORM = String.raw`(?:${CALENDAR_FORMS.join('|')})`;

/** A date or a clock time, and the one that belongs to it, as in "Dec. 25, 2026 at 9:05 am". */
const DATE_OR_CLOCK = String.raw`(?:${CALENDAR_FORM}(?:(?:,?\s(?:at\s|à\s|um\s|@\s|-\s)?|\+|%20|T)${CALENDAR_FORM})?|${COMPACT_DATE})(?!\d)`;

/** What fills a `{time}` hole. */
export const ANY_TIME: string = String.raw`(?<!\d[.:/])(?:${DATE_OR_CLOCK}|${AGE}|${UNIX_TIME})`;

let pattern: RegExp | undefined;

/** Where a text has dates, clock times and "5 minutes ago". Prices, versions and other numbers are none. */
export function timeSpans(text: string): { start: number; end: number; hole: 'time' }[] {
  // Compiling the pattern takes longer than most checks, so it waits for a text that may hold a time.
  if (!/\d|ago|now/i.test(text)) return [];
  pattern ??= new RegExp(String.raw`(?<![\dA-Za-z]|\d[.:/])(?:${FORMS.join('|')})(?!\d)`, 'gi');
  const times = [...text.matchAll(pattern)].filter(([found]) => !/^\d+\s(?:may|mar|march)$/.test(found));
  return times.map(({ 0: found, index }) => ({ start: index, end: index + found.length, hole: 'time' }));
}

/** What `::time` does. A date and its time count as one, so that "Dec. 25, noon" equals "Dec. 25, 12:01 p.m.". */
export function hideTimes(text: string): string {
  let hidden = '';
  let from = 0;
  for (const { start, end } of timeSpans(text)) {
    hidden += text.slice(from, start) + TIME;
    from = end;
  }
  return (hidden + text.slice(from)).replace(/\[time\](?:,?\s(?:at\s)?\[time\])+/g, TIME);
}
