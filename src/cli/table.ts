import type { FlagName } from './invocation/flags.js';
import type { Answer, Invocation } from './invocation/invocation.js';

export interface Command {
  name: string;
  summary: string;
  required: FlagName[];
  optional: FlagName[];
  /** The flags that plain arguments stand for, in order. One that repeats takes all the rest. */
  positional?: FlagName[];
  /** What help calls its plain arguments, when the command reads them itself. */
  arguments?: string;
  /** The shape of its JSON. */
  output: string;
  /** When it exits with 1. */
  fails?: string;
  /** An action of RenderLoop (PHP), which ignores that tool's flags where they do not apply. */
  php?: true;
  /** Loaded on demand, so that a command starts without the code of the others. */
  load(): Promise<{ run(invocation: Invocation): Answer | Promise<Answer> }>;
}

const REQUEST: FlagName[] = ['allow-host', 'cookie-name', 'method', 'header', 'data', 'ajax', 'status', 'timeout'];
const TAB: FlagName[] = ['relay', 'reload', 'param'];
const DIFF: FlagName[] = ['dir', 'max-hunks', 'exit-code', 'expect-selector'];
const IMAGE: FlagName[] = ['diff', 'threshold', 'local-threshold'];
const PENDING: FlagName[] = ['all', 'group', 'pending', 'golden-dir'];
const SNAPSHOT = '{id, url, tag, datetime}';
const DIFFERENCE = '{summary: {lines_added, lines_removed, hunks, truncated, tags_touched, changes}, diff, assertion?}';
const DIFFERS = 'the pages differ under --exit-code, or --expect-selector is not satisfied';
const SCORES = 'pass, rmse, localRmse, regions, sizeChanged, exceeded, diff';

/** Flags that every command takes. */
export const COMMON: FlagName[] = ['config', 'format', 'quiet'];
export const PHP_FLAGS: FlagName[] = [
  ...REQUEST,
  ...DIFF,
  'url',
  'tag',
  'from',
  'to',
  'suite',
  'golden-dir',
  'samples',
  'apply',
  'selector',
];
export const EXIT_CODES = '0: done, and no check failed. 1: a check failed. 2: an error, told on standard error.';

/** The one table behind parsing, help, `capabilities` and docs/cli-reference.md. */
export const COMMANDS: Command[] = [
  {
    name: 'capture',
    summary: 'Fetch a page and store it as the reference for later rechecks.',
    required: ['url'],
    optional: ['tag', 'dir', ...REQUEST, ...TAB],
    positional: ['url'],
    output: SNAPSHOT,
    php: true,
    load: () => import('./commands/capture.js'),
  },
  {
    name: 'store',
    summary: 'Store HTML from standard input as the reference for a URL.',
    required: ['url'],
    optional: ['tag', 'dir', 'method', 'data'],
    positional: ['url'],
    output: SNAPSHOT,
    php: true,
    load: () => import('./commands/store.js'),
  },
  {
    name: 'recheck',
    summary: 'Capture a page again and show what changed since its reference.',
    required: ['url'],
    optional: [...DIFF, 'stdin', 'watch', 'interval', ...REQUEST, ...TAB],
    positional: ['url'],
    output: DIFFERENCE,
    fails: DIFFERS,
    php: true,
    load: () => import('./commands/recheck.js'),
  },
  {
    name: 'compare',
    summary: 'Show what changed between two snapshots.',
    required: ['from', 'to'],
    optional: DIFF,
    positional: ['from', 'to'],
    output: DIFFERENCE,
    fails: DIFFERS,
    php: true,
    load: () => import('./commands/compare.js'),
  },
  {
    name: 'list',
    summary: 'List the snapshots, newest first.',
    required: [],
    optional: ['url', 'dir'],
    positional: ['url'],
    output: `[${SNAPSHOT}]`,
    php: true,
    load: () => import('./commands/list.js'),
  },
  {
    name: 'calibrate',
    summary: 'Sample an unchanged page and find the masks that quiet it.',
    required: ['url'],
    optional: ['samples', 'interval', 'apply', ...REQUEST, ...TAB],
    positional: ['url'],
    output: '{candidates, applied}',
    php: true,
    load: () => import('./commands/calibrate.js'),
  },
  {
    name: 'mask-add',
    summary: 'Add masks to the config.',
    required: ['selector'],
    optional: [],
    positional: ['selector'],
    output: '{applied}',
    php: true,
    load: () => import('./commands/mask-add.js'),
  },
  {
    name: 'golden-record',
    summary: 'Calibrate the cases of a suite and record their goldens.',
    required: ['suite'],
    optional: ['golden-dir', 'interval', 'concurrency', ...REQUEST],
    positional: ['suite'],
    output: '{status, recorded, cases: [{id, status, masks, error}]}',
    php: true,
    load: () => import('./commands/golden-record.js'),
  },
  {
    name: 'golden-verify',
    summary: 'Compare every case of a suite with its golden.',
    required: ['suite'],
    optional: ['golden-dir', 'max-hunks', 'concurrency', ...REQUEST],
    positional: ['suite'],
    output: '{status, changed, missing, errors, cases: [{id, status, summary, diff, error?}]}',
    fails: 'a case changed, or its golden is missing',
    php: true,
    load: () => import('./commands/golden-verify.js'),
  },
  {
    name: 'capabilities',
    summary: 'Describe every command for a program.',
    required: [],
    optional: [],
    output:
      '{tool, version, formats, exit_codes, errors, actions: [{name, summary, required, optional, output, exit_code}]}',
    php: true,
    load: () => import('./commands/capabilities.js'),
  },
  {
    name: 'advise',
    summary: 'Tell a coding agent how to work with the loop.',
    required: [],
    optional: [],
    output: '{audience, one_liner, workflow, reading_the_output, pitfalls}',
    php: true,
    load: () => import('./commands/advise.js'),
  },
  {
    name: 'init',
    summary: 'Write the config, and the git and Prettier settings that protect goldens.',
    required: [],
    optional: [],
    output: '{written, runner, lines}',
    load: () => import('./commands/init.js'),
  },
  {
    name: 'compare-images',
    summary: 'Compare two PNG, WebP or JPEG files.',
    required: [],
    optional: IMAGE,
    arguments: 'A B',
    output: `{${SCORES}}`,
    fails: 'the images differ by more than a limit',
    load: () => import('./commands/compare-images.js'),
  },
  {
    name: 'relay',
    summary: 'Run the screenshot relay alone, for an app in any language.',
    required: [],
    optional: ['port', 'allow-host', 'timeout'],
    output: '{url, scriptTag}',
    load: () => import('./commands/relay.js'),
  },
  {
    name: 'screenshot',
    summary: 'Take a screenshot in the open browser tab.',
    required: [],
    optional: [...TAB, 'against', ...IMAGE, 'allow-host'],
    positional: ['relay'],
    output: `{ok, path, latest}, and with --against {${SCORES}}`,
    fails: 'the capture differs from --against by more than a limit',
    load: () => import('./commands/screenshot.js'),
  },
  {
    name: 'review',
    summary: 'Walk through the pending changes, cause by cause.',
    required: [],
    optional: ['pending', 'golden-dir'],
    output: 'none: it is interactive',
    fails: 'a golden could not be accepted',
    load: () => import('./commands/review.js'),
  },
  {
    name: 'accept',
    summary: 'Make received output the golden, with no rerun.',
    required: [],
    optional: PENDING,
    arguments: '[NAME…]',
    output: '{accepted, held, refused: [{name, reason}]}',
    fails: 'a golden changed since its check, or none could be accepted',
    load: () => import('./commands/accept.js'),
  },
  {
    name: 'reject',
    summary: 'Throw received output away.',
    required: [],
    optional: PENDING,
    arguments: '[NAME…]',
    output: '{rejected}',
    load: () => import('./commands/reject.js'),
  },
  {
    name: 'prune',
    summary: 'List the goldens that no test uses.',
    required: [],
    optional: ['yes', 'golden-dir'],
    output: '{obsolete, deleted}',
    load: () => import('./commands/prune.js'),
  },
  {
    name: 'report',
    summary: 'Report the last run, merged shards, or the goldens against git.',
    required: [],
    optional: ['base', 'merge', 'out', 'exit-code', 'golden-dir'],
    arguments: '[DIR…]',
    output: '{base, totals, groups, goldens, removed, renamed, masksAdded, obsolete, missingShards}',
    fails: 'under --exit-code, a check failed, none ran or a shard is missing; with --base, a golden or a mask changed',
    load: () => import('./commands/report.js'),
  },
];

export function exitCodeOf({ fails }: Command): string {
  return `0 when done${fails ? `; 1 when ${fails}` : ''}; 2 on an error`;
}
