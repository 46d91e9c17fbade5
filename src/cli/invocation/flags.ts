export interface Flag {
  short?: string;
  /** What its value is called in help. A flag without one is a switch. */
  value?: string;
  repeats?: boolean;
  about: string;
}

/** Every flag of the command line. Their names are permanent. */
export const FLAGS = {
  action: { short: 'a', value: 'NAME', about: 'The command, as a flag. Default: recheck.' },
  url: { short: 'u', value: 'URL', about: 'The URL of the page.' },
  tag: { short: 't', value: 'TAG', about: 'A label for the snapshot, such as "before".' },
  from: { value: 'ID', about: 'The older snapshot.' },
  to: { value: 'ID', about: 'The newer snapshot.' },
  suite: { value: 'NAME', about: 'The suite whose manifest is <golden-dir>/NAME.json. A single page takes its login.' },
  'golden-dir': { value: 'DIR', about: 'The folder of the goldens. Default: golden.' },
  dir: { short: 'd', value: 'DIR', about: 'The folder of the snapshots. Default: .render-loop/snapshots.' },
  config: { short: 'c', value: 'FILE', about: 'A config file to use in place of render-loop.config.json.' },
  project: { value: 'DIR', about: 'The folder of the project, such as a package of a monorepo. Default: this one.' },
  format: {
    short: 'f',
    value: 'FORMAT',
    about: 'table (the default) or json. report and diff also have markdown and html.',
  },
  'max-hunks': { value: 'N', about: 'The most diff hunks to show. Default: 40.' },
  'exit-code': { about: 'Exit with 1 when something differs.' },
  'expect-selector': { value: 'CSS', repeats: true, about: 'Exit with 1 unless all changes are inside this element.' },
  'allow-host': { value: 'HOST', repeats: true, about: 'A host that may be fetched besides this machine.' },
  'cookie-name': { value: 'NAME', about: 'The name of the cookie in RENDERLOOP_COOKIE. Default: PHPSESSID.' },
  method: { value: 'METHOD', about: 'The HTTP method. Default: GET, or POST with --data.' },
  header: { value: '"NAME: VALUE"', repeats: true, about: 'A request header.' },
  data: { value: 'BODY', about: 'The request body.' },
  ajax: { about: 'Send X-Requested-With: XMLHttpRequest.' },
  status: { value: 'CODE', about: 'The HTTP status to expect. Default: any below 300.' },
  timeout: { value: 'SECONDS', about: 'The time limit of each request, body included. Default: 15.' },
  samples: { value: 'N', about: 'How many samples to take. Default: 2.' },
  interval: { value: 'SECONDS', about: 'The wait between samples, or between rounds of --watch. Default: 1.1.' },
  apply: { about: 'Write the masks that were found into the config, or the manifest.' },
  failures: { about: 'Look for noise in the pending failures. It needs no URL.' },
  selector: { value: 'MASK', repeats: true, about: 'A mask to add.' },
  stdin: { about: 'Read the page from standard input.' },
  watch: { about: 'Keep checking, and print again whenever the page changes.' },
  concurrency: { value: 'N', about: 'How many pages are fetched at once. Default: 4, or 1 in a session.' },
  'per-template': { value: 'N', about: 'How many pages of each template become cases. Default: 3.' },
  'max-pages': { value: 'N', about: 'The most URLs to fetch. Default for a server: 2,000 for crawl, 20,000 for diff.' },
  include: { value: 'PATTERN', repeats: true, about: 'Take only the paths that match, such as "/shop/*".' },
  exclude: { value: 'PATTERN', repeats: true, about: 'Never request the paths that match.' },
  browser: { about: 'Open the page in Chrome, to see what scripts draw, its styles and its errors.' },
  viewport: { value: 'WxH', about: 'The size of the window for --browser. Default: 1280x720.' },
  'wait-for': { value: 'CSS', about: 'An element that the page shows once it has rendered.' },
  'allow-blank': { about: 'Take an app shell, whose content a script draws, as it is.' },
  skill: { about: 'Also copy SKILL.md, the instructions for coding agents, into the project.' },
  relay: { value: 'URL', about: 'The relay through which the open browser tab is reached.' },
  reload: { about: 'Reload the tab first.' },
  param: { value: 'NAME=VALUE', repeats: true, about: 'A parameter for the client in the tab.' },
  port: { value: 'N', about: 'The port to listen on. Default: 7357 for relay, a free one for review.' },
  against: { value: 'FILE', about: 'An image to compare the capture with.' },
  diff: { value: 'FILE', about: 'Where to write the diff picture, a PNG.' },
  threshold: { value: 'N', about: 'The highest RMSE of the whole image that passes. Default: 0.01.' },
  'local-threshold': { value: 'N|off', about: 'The highest RMSE of any 8×8 window that passes.' },
  all: { about: 'Every pending golden.' },
  group: { value: 'ID', repeats: true, about: 'A group of changes, by the id that a report shows.' },
  partial: { about: 'Accept the groups also in goldens that have other changes.' },
  shown: {
    value: 'TOKEN',
    repeats: true,
    about: 'Take only the output that a report showed. Its commands carry this.',
  },
  pending: { value: 'DIR', repeats: true, about: 'A .render-loop folder to use, such as one downloaded from CI.' },
  yes: { about: 'Delete them.' },
  base: { value: 'REF', about: 'Compare the goldens with this git revision.' },
  merge: { about: 'Merge the runs in the folders that follow.' },
  out: { value: 'FILE', about: 'Write to this file, not to standard output.' },
  full: { about: 'Put the views of every golden into an HTML report, however large it gets.' },
  web: { about: 'Review in a browser: serve the report on this machine, with buttons.' },
  quiet: { short: 'q', about: 'Print only errors and warnings.' },
  help: { short: 'h', about: 'Show help.' },
  version: { short: 'V', about: 'Show the version.' },
} satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

/** A flag as it is typed: `-u, --url URL`. */
export function flagUsage(name: FlagName): string {
  const { short, value }: Flag = FLAGS[name];
  return `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`;
}

/** Flags that every command takes. */
export const COMMON_FLAGS: FlagName[] = ['config', 'project', 'format', 'quiet'];
export const REQUEST_FLAGS: FlagName[] = [
  'allow-host',
  'cookie-name',
  'method',
  'header',
  'data',
  'ajax',
  'status',
  'timeout',
];
export const TAB_FLAGS: FlagName[] = ['relay', 'reload', 'param'];
export const BROWSER_FLAGS: FlagName[] = ['browser', 'viewport', 'wait-for'];
/** All that says where one page comes from. */
export const PAGE_FLAGS: FlagName[] = [...BROWSER_FLAGS, 'allow-blank', 'suite', ...REQUEST_FLAGS, ...TAB_FLAGS];
export const SITE_FLAGS: FlagName[] = [
  'max-pages',
  'include',
  'exclude',
  'concurrency',
  ...BROWSER_FLAGS,
  'allow-host',
  'cookie-name',
  'header',
  'timeout',
  'golden-dir',
];
export const DIFF_FLAGS: FlagName[] = ['dir', 'max-hunks', 'exit-code', 'expect-selector'];
export const IMAGE_FLAGS: FlagName[] = ['diff', 'threshold', 'local-threshold'];
export const PENDING_FLAGS: FlagName[] = ['all', 'group', 'pending', 'golden-dir'];
/** RenderLoop (PHP) took each of these with any action. */
export const PHP_FLAGS: FlagName[] = [
  ...REQUEST_FLAGS,
  ...DIFF_FLAGS,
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
