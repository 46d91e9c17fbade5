/** Whether a date, a clock time or a Unix time is that of a given moment. */
import { MONTH_NAMES } from '../../page/masks/calendar-names.js';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** Data that was seeded at install is a little older than the recording. */
const RECENT = 30 * MINUTE;
/** A server's clock may be a little ahead. */
const AHEAD = 2 * MINUTE;
const ZONES = Array.from({ length: 23 }, (_, index) => (index - 10) * 60 * MINUTE);

const CLOCK =
  /(\d\d?)(?:[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?:\s?([ap])\.?m)?|\s?([ap])\.?m)(?:\.?\s?(?:GMT|UTC)?[+-]\d\d:?\d\d)?/i;
const COMPACT = /^(\d{4})-?(\d\d)-?(\d\d)(?:[-_T]?(\d\d)[-_]?(\d\d)[-_]?(?:\d\d)?Z?)?$/;

export interface ClockTime {
  /** Milliseconds since midnight. */
  sinceMidnight: number;
  /** On a quarter of an hour and with no seconds, as people choose a time. */
  isRound: boolean;
}

/** What a time says. `date` holds its numbers in their written order, and `month` is set where it has a name. */
export interface WrittenTime {
  date: number[];
  month?: number;
  clock?: ClockTime;
}

export function clockTime(hour: number, minute: number, second?: number): ClockTime {
  return { sinceMidnight: (hour * 60 + minute) * MINUTE + (second ?? 0) * 1000, isRound: minute % 15 === 0 && !second };
}

export function readTime(time: string): WrittenTime {
  const text = decodeURIComponent(time).replace(
    COMPACT,
    (_whole, ...[year, month, day, hour, minute]: (string | undefined)[]) =>
      `${year}-${month}-${day}${hour ? ` ${hour}:${minute}` : ''}`,
  );
  const [whole = '', hours, minutes = '0', seconds, halfAfterMinutes, halfAfterHour] = CLOCK.exec(text) ?? [];
  const half = (halfAfterMinutes ?? halfAfterHour)?.toLowerCase();
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const rest = text.replace(whole, ' ');
  // The last name is the month's: a weekday such as "mar." comes before it.
  const months = (rest.match(/\p{L}{3,}/gu) ?? []).map(
    (name) => MONTH_NAMES.findIndex((names) => names.has(name.toLowerCase())) + 1,
  );
  return {
    date: (rest.match(/\d+/g) ?? []).map(Number),
    month: months.findLast(Boolean),
    clock: hours === undefined ? undefined : clockTime(hour, Number(minutes), Number(seconds ?? 0)),
  };
}

/** `day` is read in UTC. Day and month may stand in either order. */
function isDay({ date, month: named }: WrittenTime, day: Date): boolean {
  const year = day.getUTCFullYear();
  const month = day.getUTCMonth() + 1;
  const ofMonth = day.getUTCDate();
  const orders = named
    ? [[ofMonth], [ofMonth, year], [ofMonth, year % 100], [year, ofMonth]]
    : [year, year % 100].flatMap((written) => [
        [written, month, ofMonth],
        [month, ofMonth, written],
        [ofMonth, month, written],
      ]);
  return (named ?? month) === month && orders.some((order) => order.join() === date.join());
}

/** A moment, in Unix milliseconds, by which times are judged. A page shows it in UTC or in this machine's zone. */
export class Moment {
  private readonly now: number;
  private readonly zones: number[];

  constructor(now: number) {
    this.now = now;
    this.zones = [0, -new Date(now).getTimezoneOffset() * MINUTE];
  }

  isUnixTime(text: string): boolean {
    const time = Number(text) * (/^\d{13}$/.test(text) ? 1 : 1000);
    return time > this.now - DAY && time < this.now + AHEAD;
  }

  isRecent(clock: ClockTime): boolean {
    return this.zones.some((zone) => this.isRecentIn(zone, clock));
  }

  /** For a round time, which is more often one that someone chose. */
  isThisMinute(clock: ClockTime): boolean {
    return this.zones.some((zone) => this.isRecentIn(zone, clock, AHEAD));
  }

  isToday(time: WrittenTime): boolean {
    const isDayIn = (zone: number): boolean =>
      [this.now, this.now - RECENT].some((at) => isDay(time, new Date(at + zone)));
    const { clock } = time;
    // A round time later today is that of an event.
    const isAhead = (zone: number): boolean =>
      clock?.isRound === true && clock.sinceMidnight > (this.now + zone + AHEAD) % DAY;
    if (this.zones.some((zone) => isDayIn(zone) && !isAhead(zone))) return true;
    // A server in another zone may be on another day. Its clock time tells which zone that is.
    return clock !== undefined && !clock.isRound && ZONES.some((zone) => isDayIn(zone) && this.isRecentIn(zone, clock));
  }

  private isRecentIn(zone: number, { sinceMidnight }: ClockTime, within = RECENT): boolean {
    return (this.now + zone + AHEAD - sinceMidnight) % DAY <= within + AHEAD;
  }
}
