import type { Command } from '../invocation/command.js';
import type { CommandOutput } from '../invocation/invocation.js';

const ADVICE = {
  audience: 'A coding agent that edits a web application and must know what its edit did to the pages.',
  one_liner: 'Capture first, edit second, then recheck: every change that you did not mean is a fault to fix.',
  workflow: [
    'Start the app, and choose how to read it. Add --browser to capture and calibrate when scripts draw the page (React, Vue, Svelte, any Vite app). It needs "npm install --save-dev playwright-core" and an installed Chrome or Chromium. For HTML that a server renders, the URL is enough, unless you edit CSS.',
    'Before the first edit, run "npx render-loop capture URL [--browser]" for each page that the edit could reach, shared layouts included. If it warns that the page was read too early, add --wait-for CSS with an element of the finished page.',
    'Still before the edit, run "npx render-loop calibrate URL [--browser] --apply". It masks noise: clocks, random ids and whatever else varies with no edit. Read what it hides. "npx render-loop recheck URL" must now say "No difference".',
    'Make the edit, and let the server pick it up (rebuild, restart, clear its template cache).',
    'Run "npx render-loop recheck URL --expect-selector CSS -f json", where CSS names what you meant to change. It opens the page as the capture did. For an edit that should change nothing, use --exit-code in place of the selector.',
    'Fix whatever shows outside that scope, and every new error, and recheck. The reference stays until you capture again, which you do only once the recheck shows just what you meant.',
    'For a page behind a login, add --suite NAME to each command to use the "login" of golden/NAME.json, or put a session cookie in RENDERLOOP_COOKIE and name it with --cookie-name.',
    'For a state that only the open tab of the user has, such as a filled form or a 3D scene, use the relay. Add relayPlugin() from "render-loop/vite" to the Vite plugins, or run "npx render-loop relay" and put the script tag that it prints in the page. Have the user open the page. Then pass --relay URL (the dev server, or the address that was printed) to capture, recheck or screenshot, with --reload after an edit.',
    'If goldens fail on times or random values after a new install, run "npx render-loop calibrate --failures", read what it would hide, then add --apply.',
    'For a refactor of many pages that should change nothing, run golden-record before and golden-verify after.',
  ],
  reading_the_output: [
    'Start with summary.changes: each entry has a kind, a selector, a context, and the values before and after.',
    'With --browser, styles lists each change of computed style, also under hover and focus, with the rule behind it: its file (source) and line. A CSS-only edit shows only there.',
    'With --browser, errors lists the uncaught exceptions, console errors and failed requests that are new since the capture. Each fails the check, even when the page looks the same.',
    'The diff is empty exactly when the markup is equal. Read it only when the changes leave a doubt.',
    'assertion.satisfied says that nothing leaked. assertion.inside_scope_changed says that your edit showed at all. You need both. Leaks are in assertion.out_of_scope, under changes and styles.',
    'Exit code 1 is a failed check and 2 is an error. Without --exit-code or --expect-selector, a difference exits with 0.',
  ],
  pitfalls: [
    'Never accept or mask your own regression. Do not make a difference go away with a new capture, a mask, a wider selector, accept, golden-record or --update. Fix the code.',
    '"No difference" after an edit usually means that the server still runs the old code.',
    'A mask hides real changes too. Add one only for what varies with no edit, and keep it narrow: a pattern such as ::text("took {number} seconds") before ::text, ::attr or ::param.',
    'A refused app shell needs --browser. With --allow-blank, a broken app would pass.',
    'A redirect or a warning of a login form mostly means that there is no session, or that it has expired.',
    'Data that changes between captures looks like a change of code. Freeze it.',
    'Without --browser, an edit of a stylesheet does not show. Even with it, canvases and the content of pictures do not, and nothing is clicked. Use the relay for a state after a click, and "npx render-loop screenshot" for its pixels.',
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
