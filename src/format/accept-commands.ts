/** The commands that a report offers for copying. Each takes what that report showed, and nothing else. */
import { digest } from '../base/digest.js';
import { groupBy } from '../base/group-by.js';
import { pasteableName, shellWord } from '../base/safe-text.js';
import { baseName } from '../check/kinds/all.js';
import type { Outcome } from '../check/outcome.js';
import type { Group } from './groups.js';
import type { Report } from './report.js';

const DIGEST_LENGTH = 8;
const TOKEN = /^([\da-z]{1,10})-[\da-f]{8}$/;

export interface AcceptCommands {
  /** The value of `--shown` for the pending output of these outcomes. */
  shown(outcomes: Outcome[]): string;
  /** Undefined when nothing of it is pending. */
  forGroup(group: Group): string | undefined;
  forGolden(outcome: Outcome): string | undefined;
}

/** Stands for exactly this pending output. `until` is when the last check of the report ran. */
export function shownToken(outcomes: Outcome[], until: number): string {
  const stamps = new Set(outcomes.flatMap(({ pending, stamp }) => (pending && stamp?.digest) ?? []));
  return `${until.toString(36)}-${digest([...stamps].sort().join(), DIGEST_LENGTH)}`;
}

/** The `until` of a token. Undefined for what is no token. */
export function shownUntil(token: string): number | undefined {
  const time = TOKEN.exec(token)?.[1];
  return time === undefined ? undefined : Number.parseInt(time, 36);
}

export function checkedAt({ stamp }: Outcome): number {
  return stamp?.at ?? 0;
}

export function acceptCommands({ outcomes, folders = [] }: Pick<Report, 'outcomes' | 'folders'>): AcceptCommands {
  const until = outcomes.reduce((latest, outcome) => Math.max(latest, checkedAt(outcome)), 0);
  const shown = (some: Outcome[]): string => shownToken(some, until);
  const pending = folders.flatMap((folder) => ['--pending', folder.startsWith('-') ? `./${folder}` : folder]);
  const command = (...words: string[]): string => `npx render-loop accept ${words.map(shellWord).join(' ')}`;
  // A page and its screenshots may share a name.
  const stemOf = ({ golden }: Outcome): string => baseName(golden ?? '');
  const namesakes = groupBy(outcomes, stemOf);
  return {
    shown,
    forGroup(group) {
      if (!group.outcomes.some((outcome) => outcome.pending)) return undefined;
      return command('--partial', '--group', group.id, '--shown', shown(group.outcomes), ...pending);
    },
    forGolden(outcome) {
      if (!outcome.pending) return undefined;
      const name = pasteableName((namesakes.get(stemOf(outcome))!.length > 1 && outcome.golden) || outcome.name);
      const flags = ['--shown', shown([outcome]), ...pending];
      return name.startsWith('-') ? command(...flags, '--', name) : command(name, ...flags);
    },
  };
}
