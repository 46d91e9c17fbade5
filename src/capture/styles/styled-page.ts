/** Every value that has styles: what a browser shows, and a copy of that from `freezePage`. */
import * as v from 'valibot';
import { RenderLoopError, usageError } from '../../base/errors.js';
import { isRecord } from '../../base/validate.js';
import type { StyledPage } from '../../style/compare.js';
import { READING } from '../../style/reading-schema.js';
import type { StyleReading } from '../../style/reading.js';
import { isBrowserTarget } from '../browser/target.js';
import { isDomNode } from '../page-at-hand.js';
import { ruleFinder } from './find-rules.js';
import { type StyleReadOptions, readStyles } from './read-styles.js';

/** The styles of a copy. Undefined for any value that is no copy. */
function frozenStyles(value: unknown): StyleReading | undefined {
  if (isBrowserTarget(value) || isDomNode(value) || !isRecord(value) || typeof value.body !== 'string')
    return undefined;
  if (value.styles === undefined) {
    throw usageError('This copy of a page has no styles. Keep them too: await freezePage(page, { styles: true })');
  }
  if (v.is(READING, value.styles)) return value.styles as StyleReading;
  throw new RenderLoopError(
    'NOT_A_PAGE',
    'The styles of this copy are damaged, or from a later release. Freeze the page again.',
  );
}

export async function styledPage(value: unknown, options: StyleReadOptions = {}): Promise<StyledPage> {
  const frozen = frozenStyles(value);
  if (!frozen) {
    const reading = await readStyles(value, options);
    return { reading, findRules: ruleFinder(value, reading, options.timeout) };
  }
  const lacking = options.states?.find((state) => !frozen.states.includes(state));
  if (lacking) throw usageError(`This copy of a page has no ${lacking} styles. Pass the same "states" to freezePage.`);
  return { reading: frozen };
}

/** The second page is read in the states that the first has. */
export async function styledPair(
  [before, after]: [unknown, unknown],
  options: StyleReadOptions = {},
): Promise<[StyleReading, StyledPage]> {
  if (before === after && isBrowserTarget(before)) {
    throw usageError(
      'A live page cannot differ from itself. Ahead of the change, keep a copy: const before = await freezePage(page, { styles: true })',
    );
  }
  const { reading } = await styledPage(before, { ...options, marks: [] });
  return [reading, await styledPage(after, { ...options, states: reading.states })];
}
