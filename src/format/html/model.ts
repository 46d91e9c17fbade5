/** What the report's page is made from. It is plain JSON, written into the file or sent by the review server. */
import type { PageView } from '../../diff/draw/page-view.js';
import type { Spot } from '../../image/spots.js';

/** What can be done with a cause or a golden. */
export interface Offer {
  /** The command that accepts it. Absent when nothing of it is pending. */
  command?: string;
  /** A mask might hide it. */
  maskable: boolean;
}

export interface CauseData extends Offer {
  id: string;
  place: string;
  effect: string;
  /** Such as `30 pages`. */
  extent: string;
  /** A short diff. Each line starts with `-`, `+` or a space. */
  lines: string[];
  /** The keys by which the changes of a Page view name it. */
  keys: string[];
  /** Indexes into `entries`. */
  entries: number[];
}

/** One golden, or one check that has none. */
export interface EntryData extends Offer {
  name: string;
  path: string | null;
  status: string;
  /** Beside the status: the number of changes, or what a new page says. */
  note: string;
  /** The distinct words of its changes, in lower case, for the filter. */
  words: string;
}

export interface ReportData {
  totals: string;
  isClean: boolean;
  /** When the run ended, or the comparison was made, in Unix milliseconds. */
  time: number;
  commit?: string;
  causes: CauseData[];
  entries: EntryData[];
  lists: { title: string; items: string[] }[];
  /** How to see what a file leaves out, if it leaves out anything. */
  leftOut?: string;
}

/** Data URLs. Any may be missing. */
export interface Pictures {
  before?: string;
  after?: string;
  changes?: string;
}

/** What shows when an entry is opened. */
export interface Detail {
  notes: string[];
  findings: string[];
  diff: string;
  /** How many lines were cut from the end of `diff`. */
  diffCut: number;
  page?: Omit<PageView, 'diff'>;
  pictures?: Pictures;
  spots?: Spot[];
  /** The file had no room for its Page view or its pictures. */
  isBrief?: boolean;
}

/** The ids of the data blocks in a file. */
export const REPORT_BLOCK = 'report';
export const detailBlock = (entry: number): string => `detail-${entry}`;
export const picturesBlock = (entry: number): string => `pictures-${entry}`;

export type Answer = 'accept' | 'reject' | 'noise';

/** What the served page asks for. `version` names the state that it showed. */
export type ReviewRequest = { version: string } & (
  { answer: Answer; cause: string } | { answer: Answer; entry: number } | { answer: 'undo' }
);

/** What an answer did, or why it did nothing. */
export interface Notice {
  text: string;
  details: string[];
  isProblem: boolean;
}

export interface ReviewState {
  version: string;
  report: ReportData;
  /** What Undo would take back. */
  undoes?: string;
  notice?: Notice;
}

export const TOKEN_HEADER = 'x-render-loop-token';
