import type { DrawnChange } from '../../../diff/draw/page-view.js';
import type { ReportData } from '../model.js';

/** What the words in the filter box leave. Each word must occur, in any order and case. */
export class Filter {
  private readonly data: ReportData;
  private readonly entryTexts: string[];
  private words: string[] = [];

  constructor(data: ReportData) {
    const parts = data.entries.map(({ name, path, status, note }) => [name, path ?? '', status, note]);
    for (const { id, place, effect, entries } of data.causes) {
      for (const entry of entries) parts[entry]!.push(id, place, effect);
    }
    this.data = data;
    this.entryTexts = parts.map((own, entry) => `${own.join(' ').toLowerCase()} ${data.entries[entry]!.words}`);
  }

  get isEmpty(): boolean {
    return this.words.length === 0;
  }

  set(text: string): void {
    this.words = text.toLowerCase().split(/\s+/).filter(Boolean);
  }

  matches(text: string): boolean {
    const lower = text.toLowerCase();
    return this.words.every((word) => lower.includes(word));
  }

  entries(): Set<number> {
    const matching = (entry: number): boolean => this.words.every((word) => this.entryTexts[entry]!.includes(word));
    return new Set([...this.entryTexts.keys()].filter(matching));
  }

  /** The index of the change that a page opens on: the one that is looked for, or else one of its rarest cause. */
  wantedChange(entry: number, changes: DrawnChange[]): number {
    const named = this.isEmpty ? -1 : changes.findIndex(({ text }) => this.matches(text));
    if (named >= 0) return named;
    const rarest = this.causes(new Set([entry])).find(({ entries }) => entries.includes(entry));
    const keys = new Set(rarest?.keys);
    return Math.max(
      0,
      changes.findIndex(({ cause }) => keys.has(cause)),
    );
  }

  /** Those that match by their own words or their goldens' names. If none does, those of the goldens that match. */
  causes(shown: Set<number>): ReportData['causes'] {
    const { causes, entries } = this.data;
    const named = causes.filter(({ id, place, effect, lines, entries: members }) =>
      this.matches([id, place, effect, ...lines, ...members.map((entry) => entries[entry]!.name)].join(' ')),
    );
    return named.length > 0 ? named : causes.filter((cause) => cause.entries.some((entry) => shown.has(entry)));
  }
}
