/** What the other goldens of a page say about why its screenshot failed. */
import { causeLines } from '../../diff/causes/cause-text.js';
import type { Cause } from '../../diff/causes/cause.js';
import type { FoundCause } from '../../style/causes.js';
import { groupingCause, styleLines } from '../../style/describe.js';
import type { Findings, PartialGolden, PartialInput } from '../golden-kind.js';
import type { Outcome } from '../outcome.js';

/** For the markup and for the styles: their causes, none if they are as recorded, and undefined if that is not known. */
export interface Evidence {
  markup?: Cause[];
  styles?: FoundCause[];
}

const FONTS_HINT =
  'The markup and the styles are as recorded, and only text is drawn otherwise, so the fonts probably differ. ' +
  'Record and check screenshots on machines with the same fonts, or serve the fonts with the page.';

function found<T>(outcome: Outcome | undefined, causes: T[] | undefined): T[] | undefined {
  if (outcome?.status === 'passed') return [];
  return causes?.length ? causes : undefined;
}

/** From the outcomes of one page. */
export function evidenceOf(outcomes: Outcome[]): Evidence {
  const [markup, styles] = ['html', 'styles'].map((name) => outcomes.findLast(({ kind }) => kind === name));
  return { markup: found(markup, markup?.causes), styles: found(styles, styles?.styles) };
}

/** `onText` says that each changed region holds text. */
export function explainedBy({ markup, styles }: Evidence, onText: boolean): Findings {
  if (markup?.length || styles?.length) return { causes: markup, styles };
  if (!styles) return {};
  if (!markup) return { hints: ['The styles are as recorded, so text, pictures or fonts differ.'] };
  return {
    hints: [onText ? FONTS_HINT : 'The markup and the styles are as recorded, so a picture or a canvas may differ.'],
  };
}

/** They are counted where they were found. */
export function borrowedCauses({ causes = [], styles = [] }: Outcome): Cause[] {
  return [...styles.map(groupingCause), ...causes].map((cause) => ({ ...cause, count: 0, knockOn: undefined }));
}

export function borrowedLines({ causes = [], styles = [] }: Outcome, limit: number): string[] {
  const part = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
  return [
    ...part('The styles changed:', styleLines(styles, limit)),
    ...part('The markup changed:', causeLines(causes, limit)),
  ];
}

/** A picture cannot be taken in parts. It stays as it is until its last cause is accepted. */
export function settleCauses({ golden, keys, outcome }: PartialInput): PartialGolden {
  const waits = ({ key }: { key: string }): boolean => !keys.includes(key);
  return {
    content: golden.bytes,
    findings: { causes: outcome.causes?.filter(waits), styles: outcome.styles?.filter(waits) },
  };
}
