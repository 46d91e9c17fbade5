import { describe, expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { CLI } from '../support/folder.ts';

const GOLDEN = 'golden/page.html';
const ROWS = 10_000;
/** 32 or 64 KiB, as the shell counts blocks: less than a golden, and more than any other file that a check writes. */
const LIMIT_BLOCKS = 64;
const FILES = {
  'check.cjs': `const { jestExpect: expect } = require('@jest/expect');
    require('render-loop/jest');
    expect('<h1>' + process.argv[2] + '</h1>' + '<p>Filler</p>'.repeat(${ROWS})).toMatchGolden('page');`,
  // Node ignores this signal. Removing its last listener brings back the default, which ends the process at once.
  'die-at-limit.cjs': "process.on('SIGXFSZ', () => {}).removeAllListeners('SIGXFSZ');",
};
const goldenOf = (title) => `<!-- render-loop golden v2 -->\n<h1>${title}</h1>\n${'<p>Filler</p>\n'.repeat(ROWS)}`;

/** Which version the golden holds, so that a failure does not print it. */
function versionIn(app) {
  if (!app.has(GOLDEN)) return 'none';
  const text = app.read(GOLDEN);
  return ['old', 'new'].find((title) => text === goldenOf(title)) ?? `damaged, with ${text.length} characters`;
}

/** Runs Node under a limit on the size of files. The system stops a longer write half way, whichever function makes it. */
async function runLimited(app, args, env) {
  const script = `ulimit -c 0 && ulimit -f ${LIMIT_BLOCKS} && exec "$@"`;
  // The code cache is larger than the limit too.
  const options = { env: { ...env, NODE_DISABLE_COMPILE_CACHE: '1' } };
  const { child, done } = app.start('sh', ['-c', script, 'sh', app.node, ...args], options);
  return { ...(await done), signal: child.signalCode };
}

const WRITES = [
  { write: 'a first recording', earlier: [], before: 'none', args: ['check.cjs', 'new'] },
  { write: 'an update', earlier: ['old'], before: 'old', args: ['check.cjs', 'new'], env: { RENDERLOOP_UPDATE: '1' } },
  { write: 'accept', earlier: ['old', 'new'], before: 'old', args: [CLI, 'accept', '--all'] },
];

describe.for([
  { fault: 'the process is killed', preload: ['--require', './die-at-limit.cjs'], ending: { signal: 'SIGXFSZ' } },
  { fault: 'the disk fills up', preload: [], ending: { signal: null, stderr: expect.stringContaining(GOLDEN) } },
])('when $fault in the middle of a write', ({ preload, ending }) => {
  test.for(WRITES)(
    '$write leaves the golden as it was, and works next time',
    async ({ earlier, before, args, env }) => {
      const app = new Consumer('jest-30', FILES);
      for (const title of earlier) await app.run(app.node, ['check.cjs', title]);
      expect(versionIn(app)).toBe(before);

      const stopped = await runLimited(app, [...preload, ...args], env);
      expect(stopped).toMatchObject(ending);
      expect(stopped.code).not.toBe(0);
      expect(versionIn(app)).toBe(before);

      expect(await app.run(app.node, args, { env })).toMatchObject({ code: 0 });
      expect(versionIn(app)).toBe('new');
    },
  );
});
