/** The report as one file that needs nothing else. */
import { count } from '../../base/safe-text.js';
import { kindOfOutcome } from '../../check/kinds/all.js';
import type { Outcome } from '../../check/outcome.js';
import type { IllustratedReport } from '../report.js';
import { terminalReport } from '../terminal.js';
import { briefDetail, fullDetail } from './entry-detail.js';
import { type Detail, REPORT_BLOCK, type ReportData, detailBlock, picturesBlock } from './model.js';
import { dataBlock, pageShell, plainBlock } from './page-shell.js';
import { reportData } from './report-data.js';

/** How many bytes a file may spend on pages and diffs, and on pictures. */
interface Budget {
  text: number;
  pictures: number;
}

/** With the script, a file without screenshots stays below 5 MB. */
const USUAL_BUDGET: Budget = { text: 4_800_000, pictures: 50_000_000 };
/** A string of Node holds about 500 MB. */
const FULL_BUDGET: Budget = { text: 200_000_000, pictures: 250_000_000 };

/** A page's block is seldom smaller than this share of its two files. One that cannot fit is not parsed. */
const PACKED_SHARE = 0.1;
/** A page with more bytes in its two files is drawn only as an example, or from the room that is left at the end. */
const LARGE_PAGE = 500_000;
/** After so many pages that did not fit, no more are tried. */
const MAX_MISSES = 5;
const FIRST_ENTRIES = 10;

/** The data blocks of the entries, within a budget. */
class Details {
  private readonly found: IllustratedReport;
  private readonly outcomes: Outcome[];
  private readonly room: Budget;
  private readonly texts = new Map<number, string>();
  private readonly pictures: string[] = [];
  readonly whole: Set<number> = new Set();

  constructor(found: IllustratedReport, outcomes: Outcome[], room: Budget) {
    this.found = found;
    this.outcomes = outcomes;
    this.room = room;
  }

  get blocks(): string[] {
    return [...this.texts.values(), ...this.pictures];
  }

  /** Answers whether there was room. */
  addBrief(entry: number): boolean {
    return (
      this.texts.has(entry) || this.put(entry, { ...briefDetail(this.found, this.outcomes[entry]!), isBrief: true })
    );
  }

  addWhole(entry: number, maxBytes = Infinity): boolean {
    if (this.whole.has(entry)) return true;
    const outcome = this.outcomes[entry]!;
    const contents = this.found.contentsOf(outcome);
    const bytes = (contents.before?.length ?? 0) + (contents.after?.length ?? 0);
    if (kindOfOutcome(outcome).isText && bytes > Math.min(maxBytes, this.room.text / PACKED_SHARE)) return false;

    const { pictures, ...detail } = fullDetail(this.found, outcome, contents);
    const block = pictures ? plainBlock(picturesBlock(entry), pictures) : '';
    if (block.length > this.room.pictures || !this.put(entry, detail)) return false;
    this.room.pictures -= block.length;
    this.pictures.push(block);
    this.whole.add(entry);
    return true;
  }

  private put(entry: number, detail: Detail): boolean {
    const block = dataBlock(detailBlock(entry), detail);
    const growth = Buffer.byteLength(block) - Buffer.byteLength(this.texts.get(entry) ?? '');
    if (growth > this.room.text) return false;
    this.room.text -= growth;
    this.texts.set(entry, block);
    return true;
  }
}

/** For each cause, the golden with the fewest changes. */
function examples({ causes }: ReportData, outcomes: Outcome[]): number[] {
  const size = (entry: number): number => outcomes[entry]!.changeCount;
  const widestFirst = causes.toReversed();
  return widestFirst.map(({ entries }) => entries.reduce((best, entry) => (size(entry) < size(best) ? entry : best)));
}

function addWhileRoom(entries: number[], add: (entry: number) => boolean): void {
  let misses = 0;
  for (const entry of entries) {
    misses = add(entry) ? 0 : misses + 1;
    if (misses === MAX_MISSES) return;
  }
}

function leftOutText({ report }: IllustratedReport, amount: number, isFull: boolean): string {
  const full = isFull ? [] : ['write the report again with --full'];
  const served = report.outcomes.some(({ pending }) => pending) ? ['run npx render-loop review --web'] : [];
  const ways = [...full, ...served].join(', or ') || 'open the files in the golden folder';
  return `To stay small, this file leaves out the views of ${count(amount, 'golden')}. To see them, ${ways}.`;
}

/** Room goes first to pictures and an example of each cause, then to every diff, then to more Page views. */
export function htmlReport(found: IllustratedReport, { full = false } = {}): string {
  const budget = full ? FULL_BUDGET : USUAL_BUDGET;
  const { data, outcomes } = reportData(found);
  const fallback = terminalReport(found.report, { width: 120, colour: false }).split('\n');
  const used = Buffer.byteLength(dataBlock(REPORT_BLOCK, data) + fallback.join('\n'));
  const details = new Details(found, outcomes, { ...budget, text: budget.text - used });
  const entries = [...outcomes.keys()];
  const withPictures = entries.filter((entry) => kindOfOutcome(outcomes[entry]!).picture !== undefined);
  for (const wanted of [withPictures, examples(data, outcomes)])
    addWhileRoom(wanted, (entry) => details.addWhole(entry));
  // The first entries are the ones that a reader meets.
  addWhileRoom(entries.slice(0, FIRST_ENTRIES), (entry) => details.addWhole(entry, LARGE_PAGE));
  addWhileRoom(entries, (entry) => details.addBrief(entry));
  addWhileRoom(entries, (entry) => details.addWhole(entry));

  const lacking = entries.length - details.whole.size;
  const leftOut = lacking > 0 ? leftOutText(found, lacking, full) : undefined;
  const blocks = [dataBlock(REPORT_BLOCK, { ...data, leftOut }), ...details.blocks];
  return pageShell({
    title: `render-loop: ${data.totals}`,
    fallback: [...fallback, '', 'The rest needs JavaScript.'],
    blocks,
  });
}
