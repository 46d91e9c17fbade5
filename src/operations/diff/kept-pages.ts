/** Keeps what a report needs of the pages that differ, in a room that does not grow with the site. */
import { pack, unpack } from '../../base/pack.js';
import type { Contents } from '../../check/golden-kind.js';
import { type Outcome, differenceOf } from '../../check/outcome.js';
import { PackedDetails } from '../../check/packed-details.js';
import { familyOf } from '../../diff/causes/cause.js';
import type { Explanation } from '../../diff/describe/explain.js';
import { NO_DIFF } from '../../diff/match/unified-diff.js';

/** Characters of changes and diffs that are kept whole. After that, only a page with a new cause keeps them, while it fits. */
const DETAIL_ROOM = 4_000_000;
/** Packed bytes of pages, for the Page views of the HTML report. */
const PAGE_ROOM = 20_000_000;
/** Pages with a new cause may take this many times the room. */
const EXAMPLE_FACTOR = 2;
const BRIEF_DIFF = 1000;

/** How much a report shows: the causes alone, each page's changes and diff too, or the pages as well. */
export type Detail = 'causes' | 'changes' | 'pages';

type Texts = { before?: string; after?: string };

type Difference = ReturnType<typeof differenceOf>;

function briefLineCount({ diff }: Explanation): number {
  let [lines, length] = [0, -1];
  for (const line of diff) {
    length += line.length + 1;
    if (length > BRIEF_DIFF) break;
    lines++;
  }
  return lines;
}

export class KeptPages {
  /** How many pages have only the start of their changes. */
  shortened = 0;
  readonly details: PackedDetails = new PackedDetails();
  private readonly detail: Detail;
  private readonly causes = new Set<string>();
  private readonly packed = new Map<Outcome, Contents>();
  private characters = 0;
  private bytes = 0;

  constructor(detail: Detail) {
    this.detail = detail;
  }

  /** All of a difference while there is room, and then one change of each cause and the start of the diff. */
  differenceOf(explanation: Explanation): Difference {
    if (this.detail === 'causes') return differenceOf({ ...explanation, diff: NO_DIFF }, { changes: 0, lines: 0 });
    if (this.characters < DETAIL_ROOM * this.factorFor(explanation)) {
      const whole = differenceOf(explanation);
      this.characters += whole.diff.length + JSON.stringify(whole.changes).length;
      return whole;
    }
    const brief = differenceOf(explanation, { changes: 0, lines: briefLineCount(explanation) });
    if (brief.diffCut > 0 || brief.changes.length < brief.changeCount) this.shortened++;
    return brief;
  }

  /** The outcome to hold on to. Its two sides are kept if they are wanted and fit. */
  keep(found: Outcome, texts: () => Texts): Outcome {
    const outcome = this.details.shorten(found);
    if (this.detail === 'pages' && this.bytes < PAGE_ROOM * this.factorFor(outcome)) this.keepTexts(outcome, texts());
    for (const cause of outcome.causes ?? []) this.causes.add(familyOf(cause));
    return outcome;
  }

  contentsOf(outcome: Outcome): Contents {
    const { before, after } = this.packed.get(outcome) ?? {};
    return { before: before && unpack(before), after: after && unpack(after) };
  }

  private factorFor({ causes = [] }: Pick<Outcome, 'causes'>): number {
    return causes.every((cause) => this.causes.has(familyOf(cause))) ? 1 : EXAMPLE_FACTOR;
  }

  private keepTexts(outcome: Outcome, texts: Texts): void {
    const [before, after] = [texts.before, texts.after].map((text) => (text === undefined ? undefined : pack(text)));
    this.bytes += (before?.length ?? 0) + (after?.length ?? 0);
    this.packed.set(outcome, { before, after });
  }
}
