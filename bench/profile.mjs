// Where a check spends its time. Usage: node bench/profile.mjs [FOLDER of real pages]
import { Session } from 'node:inspector/promises';
import { fails, pagesOf, passes } from './html.mjs';
import { SIZES } from './pages.mjs';

const SAMPLED_MS = 4000;
/** A sample counts for the innermost of these functions on its stack. */
const STAGES = {
  parsePage: 'parse',
  applyMasks: 'mask',
  serialize: 'serialize',
  explain: 'explain',
  '(garbage collector)': 'garbage',
};
const COLUMNS = [...Object.values(STAGES), 'other'];

async function shares(work) {
  const session = new Session();
  const repeat = (milliseconds) => {
    for (const end = performance.now() + milliseconds; performance.now() < end;) work();
  };
  repeat(SAMPLED_MS / 4);
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  repeat(SAMPLED_MS);
  const { nodes, samples } = (await session.post('Profiler.stop')).profile;
  const stages = new Map();
  for (const { id, callFrame, children = [] } of nodes) {
    const name = callFrame.functionName.replace(/\$\d+$/, '');
    if (Object.hasOwn(STAGES, name)) stages.set(id, STAGES[name]);
    for (const child of children) stages.set(child, stages.get(id));
  }
  const count = (stage) => samples.filter((id) => (stages.get(id) ?? 'other') === stage).length;
  return COLUMNS.map((stage) => `${Math.round((100 * count(stage)) / samples.length)}%`);
}

console.log(`| Work | ${COLUMNS.join(' | ')} |\n|${'---|'.repeat(COLUMNS.length + 1)}`);
for (const label of ['10 KB', '5 MB']) {
  const pages = pagesOf(SIZES[label], process.argv[2]);
  console.log(`| Passing check, ${label} | ${(await shares(() => pages.forEach(passes))).join(' | ')} |`);
  console.log(`| Failing check, ${label} | ${(await shares(() => pages.forEach(fails))).join(' | ')} |`);
}
