/** What `render-loop/vitest` is in a browser. The plugin puts it in that entry's place. */
import { chai } from 'vitest';
import { usageError } from '../../src/base/errors.js';
import { extendVitest } from '../vitest-matchers.js';
import { resolveInBrowser } from './live-values.js';
import { remoteChecker } from './remote-checker.js';

const POINTER = Symbol.for('render-loop.pointer');

// Node knows these better. All that it takes from here is that a test may write nothing.
const names = extendVitest(
  { runner: '', updateMode: () => 'new', postedRoot: (root) => root },
  remoteChecker,
  resolveInBrowser,
);

// With this, `expect.element` calls a matcher once, and does not repeat its refusal until the test times out.
for (const name of names) {
  Object.assign(Reflect.get(chai.Assertion.prototype, name) as object, { __vitest_poll_takeover__: true });
}

// A screenshot moves the test's frame, and must know which point to keep under the mouse.
addEventListener(
  'pointermove',
  ({ isTrusted, clientX: x, clientY: y }) => isTrusted && Reflect.set(window, POINTER, { x, y }),
  true,
);

export function goldenSuite(): never {
  throw usageError('goldenSuite fetches its pages from Node. Move it to a project that is not in browser mode.');
}
