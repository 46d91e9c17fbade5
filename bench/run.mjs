// Usage: npm run bench -- [FOLDER of real pages] [--only html,jsdom,screenshots,styles,start-up,growth,suites]
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { inTurns } from './measure.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, part: { type: 'string' } },
});
const wanted = (part) => values.only?.split(',').includes(part) ?? true;
const PARTS = {
  html: async () => (await import('./html.mjs')).htmlRows(positionals[0]),
  jsdom: async () => (await import('./html.mjs')).jsdomRows(positionals[0]),
  screenshots: async () => (await import('./screenshots.mjs')).screenshotRows(),
  styles: async () => (await import('./styles.mjs')).styleRows(),
  'start-up': async () => (await import('./start-up.mjs')).startUpRows(positionals[0]),
};
const shown = (milliseconds) => `${milliseconds.toFixed(milliseconds < 20 ? 2 : 0)} ms`;

async function printRows(rows) {
  for await (const { work, beside, limit, rounds, per = 1, ours, theirs, times } of await rows) {
    const [own, other] = (times ?? (await inTurns([ours, theirs], rounds))).map((total) => total / per);
    const [result, target, met] = limit
      ? [`${(own / other).toFixed(2)}×`, `${limit.toFixed(1)}×`, own / other <= limit]
      : [`+${(own - other).toFixed(0)} ms`, '', true];
    console.log(
      `| ${work} | ${shown(own)} | ${beside} | ${shown(other)} | ${result} | ${target}${met ? '' : ', missed'} |`,
    );
  }
}

if (values.part === 'growth') await (await import('./growth.mjs')).printGrowth();
else if (values.part === 'suites') await (await import('./suites.mjs')).printSuites(positionals[0]);
else if (values.part) await printRows(PARTS[values.part]());
else {
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}\n`);
  console.log('| Work | Ours | Beside | Theirs | Result | Target |\n|---|---|---|---|---|---|');
  // Each part has its own process, so that none pays for the heap that another left.
  for (const part of [...Object.keys(PARTS), 'growth', 'suites'].filter(wanted)) {
    execFileSync(process.execPath, [import.meta.filename, '--part', part, ...positionals], { stdio: 'inherit' });
  }
}
