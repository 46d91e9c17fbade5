import type { Command } from '../invocation/command.js';
import type { CommandOutput } from '../invocation/invocation.js';

const ADVICE = {
  audience: 'A coding agent that edits a web application and must know what its edit did to the pages.',
  one_liner: 'Capture first, edit second, then recheck: every change that you did not mean is a fault to fix.',
  workflow: [
    'Before the first edit, run "render-loop capture URL" for each page that the edit could reach, shared layouts included.',
    'Run "render-loop recheck URL" at once. If it shows a difference, the page is noisy: run "render-loop calibrate URL --apply".',
    'Make the edit, and let the server pick it up (rebuild, restart, clear its template cache).',
    'Run "render-loop recheck URL --expect-selector CSS -f json", where CSS names what you meant to change.',
    'Fix whatever shows outside that scope and recheck. The reference stays until you capture again.',
    'If goldens fail on times or random values after a new install, run "render-loop calibrate --failures", read what it would hide, then add --apply.',
    'For a refactor that should change nothing, run golden-record before and golden-verify after.',
  ],
  reading_the_output: [
    'Start with summary.changes: each entry has a kind, a selector, a context, and the values before and after.',
    'The diff is empty exactly when the pages are equal. Read it only when the changes leave a doubt.',
    'assertion.satisfied says that nothing leaked. assertion.inside_scope_changed says that your edit showed at all. You need both.',
    'Exit code 1 is a failed check and 2 is an error. Without --exit-code or --expect-selector, a difference exits with 0.',
  ],
  pitfalls: [
    'A capture taken after the edit hides it. Do not capture again to make a difference go away.',
    '"No difference" after an edit usually means that the server still runs the old code.',
    'A mask hides real changes too. Add one only for what varies with no edit, and keep it narrow: a pattern such as ::text("took {number} seconds") before ::text, ::attr or ::param.',
    'A redirect is an error. It mostly means that the session in RENDERLOOP_COOKIE has expired.',
    'Data that changes between captures looks like a change of code. Freeze it.',
    'HTML shows nothing of stylesheets, canvases or what scripts do later. Use --relay for the live page, and "render-loop screenshot" for pixels.',
  ],
};

function run(): CommandOutput {
  const section = (title: string, items: string[]): string[] => [
    '',
    `${title}:`,
    ...items.map((item) => `  - ${item}`),
  ];
  const { audience, one_liner, workflow, reading_the_output, pitfalls } = ADVICE;
  return {
    json: ADVICE,
    text: [
      `For: ${audience}`,
      one_liner,
      ...section('Workflow', workflow),
      ...section('Reading the output', reading_the_output),
      ...section('Pitfalls', pitfalls),
    ],
  };
}

export const adviseCommand: Command = {
  name: 'advise',
  summary: 'Tell a coding agent how to work with the loop.',
  required: [],
  optional: [],
  output: '{audience, one_liner, workflow, reading_the_output, pitfalls}',
  php: true,
  run,
};
