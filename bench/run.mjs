// Usage: npm run bench -- [FOLDER of real pages] [--only html,screenshots,start-up,growth]
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { inTurns } from './measure.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const wanted = (part) => values.only?.split(',').includes(part) ?? true;
const PARTS = {
  html: async () => (await import('./html.mjs')).htmlRows(positionals[0]),
  screenshots: async () => (await import('./screenshots.mjs')).screenshotRows(),
  'start-up': async () => (await import('./start-up.mjs')).startUpRows(positionals[0]),
};
const shown = (milliseconds) => `${milliseconds.toFixed(milliseconds < 20 ? 2 : 0)} ms`;

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}\n`);
console.log('| Work | Ours | Beside | Theirs | Result | Target |\n|---|---|---|---|---|---|');
for (const [part, rows] of Object.entries(PARTS)) {
  for await (const { work, beside, limit, extra, rounds, ours, theirs } of wanted(part) ? await rows() : []) {
    const [own, other] = await inTurns([ours, theirs], rounds);
    const [result, target, met] = limit
      ? [`${(own / other).toFixed(2)}×`, `${limit.toFixed(1)}×`, own / other <= limit]
      : [`+${(own - other).toFixed(0)} ms`, `+${extra} ms`, own - other <= extra];
    console.log(
      `| ${work} | ${shown(own)} | ${beside} | ${shown(other)} | ${result} | ${target}${met ? '' : ', missed'} |`,
    );
  }
}
if (wanted('growth')) await (await import('./growth.mjs')).printGrowth();
