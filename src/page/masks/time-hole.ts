/** What fills a `{time}` hole: all that `::time` knows, and more. These are sources of regular expressions. */
import { MONTH_NAMES, WEEKDAY_NAMES } from './calendar-names.js';
import { CALENDAR_FORMS, CLOCK, DAY, YEAR } from './times.js';

/** The longest first, so that a short name does not stop inside a long one. */
function anyOf(names: Iterable<string>): string {
  return `(?:${[...names].sort((a, b) => b.length - a.length).join('|')})`;
}

const MONTH = String.raw`${anyOf(MONTH_NAMES.flatMap((names) => [...names]))}\.?`;
/** Two letters alone, such as "to" or "do", are more often a word. */
const WEEKDAY = String.raw`(?![a-z]{2}\s)${anyOf(WEEKDAY_NAMES)}\.?,?\s`;

/** A name such as "out" or "set" is a month only beside a year. */
const MORE_FORMS = [
  String.raw`(?:${DAY}\.?[\s/-](?:de\s)?)?${MONTH}(?:(?:,?\s(?:de\s)?|[-/])${YEAR}(?::${CLOCK})?|(?<=\d[-/][a-z]{3})[-/]\d\d)`,
  String.raw`[0-3]?\d\.\s[01]?\d\.\s${YEAR}|${YEAR}\.\s[01]?\d\.\s[0-3]?\d|${YEAR}년\s?\d\d?월\s?\d\d?일`,
  // As they stand in a file's name.
  String.raw`${YEAR}-?[01]\d-?[0-3]\d[-_T][0-2]\d[-_]?[0-5]\d[-_]?[0-5]\d`,
  // As they stand in a URL.
  String.raw`(?:[0-3]?\d%2F){2}${YEAR}|${YEAR}(?:%2F[0-3]?\d){2}`,
  String.raw`(?:${YEAR}-[01]\d-[0-3]\dT)?[0-2]?\d(?:%3A[0-5]\d){1,2}(?:\.\d+)?(?:Z|%2B\d\d%3A\d\d)?`,
];
const CALENDAR_FORM = String.raw`(?:${WEEKDAY})?(?:${[...MORE_FORMS, ...CALENDAR_FORMS].join('|')})`;

/** `202603`, `20260304`, `20260304101530`, and `2026-03` or `2026/03`. */
const COMPACT_DATE = String.raw`20[2-4]\d(?:(?:0[1-9]|1[0-2])(?:[0-3]\d(?:T?[0-2]\d[0-5]\d(?:[0-5]\d)?Z?)?)?|[-/](?:0[1-9]|1[0-2]))`;

/** A date or a clock time, and the one that belongs to it, as in "Dec. 25, 2026 at 9:05 am". */
const JOINER = String.raw`,?\s(?:(?:at|à|um|om|às|alle|a las|kl\.|@|-)\s)?|\+|%20|T`;
const DATE_OR_CLOCK = String.raw`(?:${CALENDAR_FORM}(?:(?:${JOINER})(?:${CALENDAR_FORMS.join('|')}))?|${COMPACT_DATE})(?!\d)`;

const AGE_UNIT = String.raw`(?:se[ck](?:ond[eo]?|unde|undo)?|segundo|min(?:ut[eo])?|hour|hr|heure|stunde|hora|day|jour|tage?|d[ií]a|week|semaine|woche|semana|month|mois|monate?|mes(?:es)?|year|ann[ée]e|jahre?|año)[sn]?`;
const ROUGHLY = String.raw`(?:(?:about|over|almost|nearly|less than|half|environ|moins d[e']|etwa|weniger als|menos de)\s?)?`;
const SHORT_AGE = String.raw`\d{1,3}\s?(?:[smhdwy]|mo|yr|wk|sec|min|hr)\.?(?=\sago)`;
const AGE_PART = String.raw`(?:${SHORT_AGE}|(?:\d{1,4}\s?|(?:an?|one|a few|une?|eine[rm]?|una)\s)${AGE_UNIT})`;

/** These say by themselves that they are ages. */
export const AGE_IN_WORDS: string = 'just now|yesterday|last (?:week|month|year)';
/** A span of time, such as "about 1 hour". What stands around it says whether it is an age. */
export const AGE: string = String.raw`${ROUGHLY}${AGE_PART}(?:,?\s${AGE_PART})?|${AGE_IN_WORDS}`;
/** Seconds or milliseconds, from 2017 to 2039. */
const UNIX_TIME = String.raw`(?:1[5-9]|2[01])\d{8}(?:\d{3}|\.\d{1,9})?`;

export const ANY_TIME: string = String.raw`(?<!\d[.:/])(?:${DATE_OR_CLOCK}|${AGE}|${UNIX_TIME})`;
