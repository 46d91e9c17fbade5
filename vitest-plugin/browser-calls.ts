/** Calls the library for a browser test, whose styles only the driver can read. */
import type { LibraryMessage, LibraryReply } from '../matchers/browser/protocol.js';
import { type FreezeOptions, freezePage } from '../src/api/sources.js';
import { compareStyles } from '../src/api/styles.js';
import { ownError, usageError } from '../src/base/errors.js';
import type { Rules } from '../src/page/tree/rules.js';
import { providerRefusal, withValues } from './browser-values.js';
import type { CommandContext } from './vitest-shapes.js';

function call({ name, options }: LibraryMessage, [first, second]: unknown[]): Promise<unknown> {
  if (name === 'compareStyles') return compareStyles(first, second, options as Rules);
  return freezePage(first, options as FreezeOptions).then(({ styles }) => styles);
}

export async function callForBrowser(context: CommandContext, message: LibraryMessage): Promise<LibraryReply> {
  try {
    const refusal = providerRefusal(context);
    if (refusal) throw usageError(refusal);
    return { result: await withValues(context, message.values, (values) => call(message, values)) };
  } catch (error) {
    const { code, message: text } = ownError(error);
    return { error: { code, message: text } };
  }
}
