import { expect, test } from 'vitest';
import { COMMON_FLAGS, FLAGS } from '../../src/cli/invocation/flags.ts';
import { referencePage } from '../../src/cli/output/help.ts';
import { COMMANDS } from '../../src/cli/table.ts';

test('the reference page is the command table', async () => {
  await expect(referencePage(COMMANDS)).toMatchFileSnapshot('../../docs/cli-reference.md');
});

test('every flag belongs to a command', () => {
  const used = new Set([...COMMON_FLAGS, ...COMMANDS.flatMap(({ required, optional }) => [...required, ...optional])]);
  expect(Object.keys(FLAGS).filter((name) => !used.has(name))).toEqual(['action', 'help', 'version']);
});
