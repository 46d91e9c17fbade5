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
const FORMS = [
  String.raw`(?:${WEEKDAY})?(?:${DATES.join('|')})`,
  String.raw`${YEAR}年\s?\d\d?月\s?\d\d?日`,
  String.raw`(?:(?:today|yesterday),?\s(?:at\s)?)?${CLOCK}`,
  String.raw`(?:[01]?\d|2[0-3])h[0-5]\d\b`,
  String.raw`(?:0?\d|1[0-2])${HALF}`,
  String.raw`${UNIT}(?:,?\s${UNIT})?\sago\b|just now\b`,
  String.raw`(?<=\d,\s)(?:noon|midnight)\b`,
];

let pattern: RegExp | undefined;

/** Replaces dates, clock times and "5 minutes ago" with one mark. Prices, versions and other numbers stay. */
export function hideTimes(text: string): string {
  // Compiling the pattern takes longer than most checks, so it waits for a text that may hold a time.
  if (!/\d|ago|now|\[time/i.test(text)) return text;
  pattern ??= new RegExp(String.raw`(?<![\dA-Za-z]|\d[.:/])(?:${FORMS.join('|')})(?!\d)`, 'gi');
  // A date and its time count as one, so that "Dec. 25, noon" equals "Dec. 25, 12:01 p.m.".
  return text
    .replace(pattern, (found) => (/^\d+\s(?:may|mar|march)$/.test(found) ? found : TIME))
    .replace(/\[time\](?:,?\s(?:at\s)?\[time\])+/g, TIME);
}
