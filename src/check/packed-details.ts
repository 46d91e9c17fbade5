import { pack, unpack } from '../base/pack.js';
import { type Outcome, causesOnly } from './outcome.js';

type Details = Pick<Outcome, 'changes' | 'diff'>;

/** Keeps the changes and diffs of outcomes that have no note to read them from again. */
export class PackedDetails {
  private readonly packed = new Map<Outcome, Buffer>();

  /** The outcome to hold on to, which has only the causes. */
  shorten(outcome: Outcome): Outcome {
    const { changes, diff } = outcome;
    const brief = causesOnly(outcome);
    this.packed.set(brief, pack(JSON.stringify({ changes, diff } satisfies Details)));
    return brief;
  }

  wholeOf(outcome: Outcome): Outcome {
    const packed = this.packed.get(outcome);
    return packed ? { ...outcome, ...(JSON.parse(unpack(packed).toString()) as Details) } : outcome;
  }
}
