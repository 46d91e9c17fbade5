import { usageError } from '../../base/errors.js';
import { clip, count, shellWord } from '../../base/safe-text.js';
import { leftOutLine } from '../../format/left-out.js';
import { type CrawlResult, crawl } from '../../operations/crawl.js';
import type { Command } from '../invocation/command.js';
import { SITE_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { siteInputOf } from '../invocation/page-flags.js';

const MAX_LISTED = 10;
const MAX_LINE = 240;

function section(title: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const more = items.length > MAX_LISTED ? [`… and ${items.length - MAX_LISTED} more (-f json lists them)`] : [];
  return ['', `${title}:`, ...[...items.slice(0, MAX_LISTED), ...more].map((item) => `  ${clip(item, MAX_LINE)}`)];
}

function headline({ manifest, fetched, cases, added, templates }: CrawlResult): string {
  const found = `Fetched ${count(fetched, 'URL')} and found ${count(templates.length, 'template')}.`;
  const change = added.length > 0 ? `Added ${count(added.length, 'case')} to` : 'No new page for';
  const size = added.length === cases ? '' : `, which has ${count(cases, 'case')}`;
  return `${found} ${change} ${manifest}${size}.`;
}

/** Only the new cases are named, since recording the others would approve what has changed in them. */
function nextStep({ cases, added }: CrawlResult, suite: string): string[] {
  if (added.length === 0) return [];
  const ids = added.length === cases ? [] : added.map(({ id }) => id);
  return ['', `Next: npx render-loop golden-record ${[suite, ...ids].map(shellWord).join(' ')}`];
}

function linesOf(result: CrawlResult, suite: string): string[] {
  const added = result.added.map(({ id, url }) => `${id}  ${url}`);
  const thinned = result.templates
    .filter(({ pages, cases }) => pages > cases)
    .map(({ shape, pages, cases }) => `${shape}  ${cases} of ${count(pages, 'page')}`);
  const broken = result.broken.map(
    ({ url, status, error, from }) => `${url}  ${status ?? error}${from ? `, linked from ${from}` : ''}`,
  );
  const gone = result.gone.map(
    ({ id, url, status, location }) => `${id}  ${url}  ${location ? `redirects to ${location}` : status}`,
  );
  return [
    headline(result),
    ...section('Added', added),
    ...section('Templates with more pages than cases', thinned),
    ...section('Left out', result.leftOut.map(leftOutLine)),
    ...section('Broken links', broken),
    ...section('Cases that are gone (they stay in the manifest)', gone),
    ...nextStep(result, suite),
  ];
}

async function run(cli: Invocation): Promise<CommandOutput> {
  const [site = cli.text('url'), ...rest] = cli.arguments;
  if (rest.length > 0) throw usageError('crawl takes one URL or folder. Name the suite with --suite NAME.');
  const suite = cli.text('suite')!;
  const perTemplate = cli.number('per-template', { min: 1, whole: true });
  const result = await crawl(cli.context, { ...siteInputOf(cli), site, suite, perTemplate });
  return { json: result, text: linesOf(result, suite) };
}

export const crawlCommand: Command = {
  name: 'crawl',
  summary: 'Find the pages of a site, and write a suite with a few of each template.',
  required: ['suite'],
  optional: ['url', 'per-template', ...SITE_FLAGS],
  arguments: 'URL|FOLDER',
  output: '{manifest, fetched, cases, added, templates, leftOut, broken, gone}',
  run,
};
