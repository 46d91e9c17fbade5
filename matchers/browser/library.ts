/** What `render-loop` is in a browser. The plugin puts it in that entry's place. */
import { RenderLoopError, usageError } from '../../src/base/errors.js';
import { andThen } from '../../src/base/maybe-promise.js';
import { isRecord } from '../../src/base/validate.js';
import { styledNodeOf } from '../../src/capture/components.js';
import { type PageBody, capturePageAtHand } from '../../src/capture/page-at-hand.js';
import { livePage } from './live-values.js';
import type { LibraryMessage } from './protocol.js';
import { nodeCommands } from './vitest-api.js';
import { plainData, release, toWire } from './wire.js';

export { RenderLoopError };

async function callInNode(name: LibraryMessage['name'], pages: unknown[], options: unknown): Promise<unknown> {
  const values = pages.map((page) => toWire(styledNodeOf(page) ?? page));
  try {
    const reply = await nodeCommands().renderLoopCall({ name, values, options: plainData(options) });
    if ('error' in reply) throw new RenderLoopError(reply.error.code, reply.error.message);
    return reply.result;
  } finally {
    release(values);
  }
}

export async function freezePage(page: unknown, options?: unknown): Promise<PageBody & { styles?: unknown }> {
  return andThen(livePage(page, options), async (live) => {
    const { body, contentType } = capturePageAtHand(live);
    if (!isRecord(options) || !options.styles) return { body, contentType };
    return { body, contentType, styles: await callInNode('freezePage', [live], options) };
  });
}

export async function compareStyles(before: unknown, page: unknown, rules?: unknown): Promise<unknown> {
  const pages = [await livePage(before), await livePage(page)];
  const [earlier, now] = pages.map(styledNodeOf);
  if (earlier && earlier === now) {
    throw usageError(
      'A live page cannot differ from itself. Ahead of the change, keep a copy: const before = await freezePage(page, { styles: true })',
    );
  }
  return callInNode('compareStyles', pages, rules);
}

function nodeOnly(name: string): () => never {
  return function () {
    throw usageError(`${name} runs only in Node. A browser test has the matchers, freezePage and compareStyles.`);
  };
}

export const SnapshotStore: () => never = nodeOnly('SnapshotStore');
export const calibrate: () => never = nodeOnly('calibrate');
export const capture: () => never = nodeOnly('capture');
export const checkScope: () => never = nodeOnly('checkScope');
export const compare: () => never = nodeOnly('compare');
export const compareImages: () => never = nodeOnly('compareImages');
export const httpSource: () => never = nodeOnly('httpSource');
export const inspectImages: () => never = nodeOnly('inspectImages');
export const normalize: () => never = nodeOnly('normalize');
export const pushedSource: () => never = nodeOnly('pushedSource');
export const recheck: () => never = nodeOnly('recheck');
