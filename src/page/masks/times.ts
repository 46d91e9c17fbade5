export const TIME = '[time]';

const MONTH = String.raw`(?:jan(?:uary|vier|v|uar)?|feb(?:ruary|ruar)?|f[ée]v(?:rier|r)?|mar(?:ch|s)?|m[äa]rz|apr(?:il)?|avr(?:il)?|ma[yi]|jun[ei]?|juin|jul[yi]?|juil(?:let)?|aug(?:ust)?|ao[uû]t|sep(?:t|tember|tembre)?|o[ck]t(?:ober|obre)?|nov(?:ember|embre)?|d[eé][cz](?:ember|embre)?|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)(?![a-z\u00c0-\u024f])\.?`;
const WEEKDAY = String.raw`(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch)\.?,?\s`;
export const DAY: string = String.raw`(?:[0-2]?\d|3[01])(?:st|nd|rd|th|er)?(?![\d:]|[.,]\d)`;
export const YEAR: string = String.raw`(?:19|20|21)\d\d`;
const HALF = String.raw`\s?[ap]\.?m\b\.?`;
const ZONE = String.raw`(?:Z|\s?(?:UTC|GMT|[ECMP][SD]T|CES?T|BST)\b|(?:(?<=:\d\d:\d\d)\s)?[+-](?:0\d|1[0-4]):?[034][05]\b)*`;
export const CLOCK: string = String.raw`(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-6]\d(?:[.,]\d+)?)?(?!\d)(?:${HALF})?${ZONE}`;
const UNIT = String.raw`(?:\d+|an?|a few|less than an?|about (?:\d+|an?))\s?(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year|[smhd])s?`;

const DATES = [
  String.raw`${YEAR}[-/.][01]?\d[-/.][0-3]?\d(?:T${CLOCK})?`,
  String.raw`[0-3]?\d[-/.][0-3]?\d[-/.]${YEAR}`,
  String.raw`[0-3]?\d/[0-3]?\d/\d\d|[0-3]\d\.[01]\d\.\d\d(?!\.\d)`,
  String.raw`${YEAR}\s${MONTH}\s${DAY}`,
  String.raw`${DAY}\.?[\s-](?:of\s|de\s)?${MONTH}(?:,?[\s-](?:de\s)?${YEAR})?`,
  String.raw`${MONTH}\s(?:${DAY}(?:,?\s${YEAR}|\s${CLOCK}\s${YEAR})?|${YEAR})`,
];
export const CALENDAR_FORMS: string[] = [
  String.raw`(?:${WEEKDAY})?(?:${DATES.join('|')})`,
  String.raw`${YEAR}年\s?\d\d?月\s?\d\d?日`,
  String.raw`(?:(?:today|yesterday),?\s(?:at\s)?)?${CLOCK}`,
  String.raw`(?:[01]?\d|2[0-3])h[0-5]\d\b`,
  String.raw`(?:0?\d|1[0-2])${HALF}`,
  String.raw`(?<=\d,\s)(?:noon|midnight)\b`,
];
/** What `::time` hides. Goldens depend on it, so it never grows. */
const FORMS = [...CALENDAR_FORMS, String.raw`${UNIT}(?:,?\s${UNIT})?\sago\b|just now\b`];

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
