import { expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';

const WRITER = `const { jestExpect: expect } = require('@jest/expect');
require('render-loop/jest');
const filler = '<p>Filler</p>'.repeat(3000);
for (let round = 0; round < 100000; round++) {
  expect('<h1>' + process.argv[2] + '</h1>' + filler + '<p>End</p>').toMatchGolden('page-' + (round % 40));
  if (round === 5) console.log('writing');
}`;

test('a process killed while it updates leaves each golden old or new', async () => {
  const app = new Consumer('jest-30', { 'write.cjs': WRITER });
  for (const [index, version] of ['first', 'second', 'third'].entries()) {
    const { child, done, until } = app.start(process.execPath, ['write.cjs', version], {
      env: { RENDERLOOP_UPDATE: '1' },
    });
    await until(/writing/);
    await new Promise((resolve) => setTimeout(resolve, 13 * index));
    child.kill('SIGKILL');
    await done;
    const goldens = app.list('golden').filter((file) => file.endsWith('.html'));
    expect(goldens.length).toBeGreaterThan(5);
    for (const file of goldens) {
      expect(app.read(`golden/${file}`)).toMatch(
        /^<!-- render-loop golden v1 -->\n<h1>(first|second|third)<\/h1>\n(<p>Filler<\/p>\n){3000}<p>End<\/p>\n$/,
      );
    }
  }
});
