import { expect, test } from 'vitest';
import { FLAGS } from '../../src/cli/invocation/flags.ts';
import { referencePage } from '../../src/cli/help.ts';
import { COMMANDS, COMMON } from '../../src/cli/table.ts';

test('the reference page is the command table', async () => {
  await expect(referencePage()).toMatchFileSnapshot('../../docs/cli-reference.md');
});

test('every flag belongs to a command', () => {
  const used = new Set([...COMMON, ...COMMANDS.flatMap(({ required, optional }) => [...required, ...optional])]);
  expect(Object.keys(FLAGS).filter((name) => !used.has(name))).toEqual(['action', 'help', 'version']);
});
