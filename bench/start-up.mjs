// What whole processes pay for loading us.
import { createServer } from 'node:http';
import { SIZES, pageOf, withOneWordChanged } from './pages.mjs';
import { CLI, VITEST, makeProject } from './project.mjs';

export async function* startUpRows(folder) {
  const empty = "import { test } from 'vitest';\ntest('nothing', () => {});\n";
  const { node } = makeProject({ 'empty.test.mjs': empty, 'loads.test.mjs': `import 'render-loop/vitest';\n${empty}` });
  yield {
    work: 'Loading the matchers',
    beside: 'an empty test file',
    rounds: 21,
    ours: () => node([...VITEST, 'loads.test']),
    theirs: () => node([...VITEST, 'empty.test']),
  };

  let page = pageOf(SIZES['50 KB'], folder);
  // The comment differs each time, as a token would, so that both sides must be normalized.
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html; charset=utf-8').end(`${page}<!-- ${Math.random()} -->`),
  );
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const url = `http://127.0.0.1:${server.address().port}/`;
  await node([CLI, 'capture', url]);
  const row = {
    beside: 'node -e 0',
    rounds: 21,
    ours: () => node([CLI, 'recheck', url]),
    theirs: () => node(['-e', '0']),
  };
  yield { ...row, work: 'recheck, 50 KB, unchanged' };
  page = withOneWordChanged(page);
  yield { ...row, work: 'recheck, 50 KB, one word changed' };
  server.close();
}
