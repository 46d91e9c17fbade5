/** What `render-loop` is in a browser. The plugin puts it in that entry's place. */
import { usageError } from '../../src/base/errors.js';
import { andThen } from '../../src/base/maybe-promise.js';
import { type PageBody, capturePageAtHand } from '../../src/capture/page-at-hand.js';
import { livePage } from './live-values.js';

export { RenderLoopError } from '../../src/base/errors.js';

export async function freezePage(page: unknown, options?: unknown): Promise<PageBody> {
  return andThen(livePage(page, options), (live) => {
    const { body, contentType } = capturePageAtHand(live);
    return { body, contentType };
  });
}

function nodeOnly(name: string): () => never {
  return function () {
    throw usageError(`${name} runs only in Node. A browser test has the matchers and freezePage.`);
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
