/** Keeps what a report needs of the pages that differ, in a room that does not grow with the site. */
import { detached } from '../../base/detached.js';
import { pack, unpack } from '../../base/pack.js';
import type { Contents } from '../../check/golden-kind.js';
import { type Outcome, firstOfEachCause } from '../../check/outcome.js';

/** Characters of changes and diffs that are kept whole. After that, only a page with a new cause keeps them, while it fits. */
const DETAIL_ROOM = 4_000_000;
/** Packed bytes of pages, for the Page views of the HTML report. */
const PAGE_ROOM = 20_000_000;
/** Pages with a new cause may take this many times the room. */
const EXAMPLE_FACTOR = 2;
const BRIEF_DIFF = 1000;

type Texts = { before?: string; after?: string };

/** One change of each cause, and the start of the diff. */
function brief(outcome: Outcome): Outcome {
  const changes = firstOfEachCause(outcome.changes);
  if (outcome.diff.length <= BRIEF_DIFF) return { ...outcome, changes };
  const diff = outcome.diff.slice(0, outcome.diff.lastIndexOf('\n', BRIEF_DIFF));
  return {
    ...outcome,
    changes,
    diff,
    diffCut: outcome.diffCut + outcome.diff.slice(diff.length + 1).split('\n').length,
  };
}

export class KeptPages {
  /** How many pages have only the start of their changes. */
  shortened = 0;
  private readonly withPages: boolean;
  private readonly causes = new Set<string>();
  private readonly packed = new Map<Outcome, Contents>();
  private details = 0;
  private bytes = 0;

  constructor({ withPages }: { withPages: boolean }) {
    this.withPages = withPages;
  }

  /** The outcome to hold on to. */
  keep(outcome: Outcome, texts: () => Texts): Outcome {
    const known = this.causes.size;
    for (const { family, key } of outcome.causes ?? []) this.causes.add(family ?? key);
    const factor = this.causes.size > known ? EXAMPLE_FACTOR : 1;
    const isWhole = this.details < DETAIL_ROOM * factor;
    if (isWhole) this.details += outcome.diff.length + JSON.stringify(outcome.changes).length;
    const kept = isWhole ? outcome : detached(brief(outcome));
    if (kept.diff !== outcome.diff || kept.changes.length < outcome.changes.length) this.shortened++;
    if (this.withPages && this.bytes < PAGE_ROOM * factor) this.keepTexts(kept, texts());
    return kept;
  }

  contentsOf(outcome: Outcome): Contents {
    const { before, after } = this.packed.get(outcome) ?? {};
    return { before: before && unpack(before), after: after && unpack(after) };
  }

  private keepTexts(outcome: Outcome, texts: Texts): void {
    const [before, after] = [texts.before, texts.after].map((text) => (text === undefined ? undefined : pack(text)));
    this.bytes += (before?.length ?? 0) + (after?.length ?? 0);
    this.packed.set(outcome, { before, after });
  }
}
