/** From flags to the inputs of operations that read pages. */
import { usageError } from '../../base/errors.js';
import { addTo } from '../../base/group-by.js';
import { readCapped } from '../../base/read-capped.js';
import { validate } from '../../base/validate.js';
import type { HttpOptions } from '../../capture/http/client.js';
import { VIEWPORT, type WindowSettings } from '../../capture/visit/window.js';
import type { Context } from '../../config/context.js';
import { readScope } from '../../config/schemas.js';
import type { Scope } from '../../diff/scope/scope.js';
import type { CrawlInput } from '../../operations/crawl.js';
import type { SuiteInput } from '../../operations/open-suite.js';
import type { PageInput, PageOrigin } from '../../operations/page-source.js';
import { DEFAULT_MAX_BYTES, tooLarge } from '../../page/tree/rules.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import type { TabRequest } from '../../relay/request.js';
import { SnapshotFolder } from '../../store/snapshots/snapshot-folder.js';
import { Invocation } from './invocation.js';

function headersOf(cli: Invocation): Record<string, string> {
  const given = new Map<string, string[]>();
  for (const header of cli.list('header')) {
    const [, name, value] = /^\s*([^:\s]+)\s*:\s*(.*)$/s.exec(header) ?? [];
    if (!name) throw usageError('A --header has no colon. Write it as --header "Name: value".');
    addTo(given, name.toLowerCase(), value!);
  }
  const headers: Record<string, string> = cli.has('ajax') ? { 'x-requested-with': 'XMLHttpRequest' } : {};
  for (const [name, values] of given) headers[name] = values.join(name === 'cookie' ? '; ' : ', ');
  return headers;
}

function httpOptionsOf(cli: Invocation): HttpOptions {
  return {
    headers: headersOf(cli),
    status: cli.number('status', { min: 100, max: 599, whole: true }),
    cookieName: cli.text('cookie-name'),
    timeout: cli.milliseconds('timeout', 0.001),
  };
}

export function tabRequestOf(cli: Invocation, relay: string): TabRequest {
  const pairs = cli.list('param').map((pair): [string, string] => {
    const at = pair.indexOf('=');
    if (at < 1)
      throw usageError(`--param ${JSON.stringify(pair)} has no name and value. Write it as --param name=value.`);
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
  const waitFor = cli.text('wait-for');
  return { relay, params: { ...Object.fromEntries(pairs), ...(waitFor && { waitFor }) }, reload: cli.has('reload') };
}

async function readStandardInput({ project }: Context): Promise<CapturedPage> {
  const { maxBytes = DEFAULT_MAX_BYTES } = project.rules.limits ?? {};
  const body = await readCapped(process.stdin.isTTY ? [] : process.stdin, maxBytes);
  if (!body) throw tooLarge(maxBytes);
  if (body.toString('latin1').trim() !== '') return { source: 'stdin', body };
  throw usageError('No HTML received on STDIN. Pipe the page in: cat page.html | render-loop …');
}

/** Undefined without --browser. */
export function windowSettingsOf(cli: Invocation): WindowSettings | undefined {
  const [size, waitFor] = [cli.text('viewport'), cli.text('wait-for')];
  if (!cli.has('browser')) {
    if (size || (waitFor && !cli.text('relay')))
      throw usageError('--viewport and --wait-for act on a browser. Add --browser.');
    return undefined;
  }
  const refuse = (problem: string): Error => usageError(`Bad --viewport ${JSON.stringify(size)}: ${problem}`);
  return { viewport: size === undefined ? undefined : validate(VIEWPORT, size, refuse), waitFor };
}

function pageOriginOf(cli: Invocation, stdin: boolean): PageOrigin {
  const [relay, suite, browser] = [cli.text('relay'), cli.text('suite'), windowSettingsOf(cli)];
  const sources = [stdin && '--stdin', relay && '--relay', browser && '--browser'].filter(Boolean);
  if (sources.length > 1) throw usageError(`${sources.join(' and ')} each say where the page comes from. Use one.`);
  if (suite && (relay || stdin))
    cli.context.warn(`--suite lends its login to a request, and ${sources[0]} makes none.`);
  if (relay) return { tab: tabRequestOf(cli, relay), isNamed: cli.text('url') !== undefined };
  if (cli.has('reload') || cli.list('param').length > 0) {
    throw usageError('--reload and --param act on a browser tab. Add --relay URL.');
  }
  return stdin ? { read: () => readStandardInput(cli.context) } : { http: httpOptionsOf(cli), suite, browser };
}

export function pageInputOf(cli: Invocation, { stdin = cli.has('stdin') } = {}): PageInput {
  // With no URL, the page is whichever the tab shows, and the relay names it.
  const url = cli.text('url') ?? cli.text('relay')!;
  return {
    request: { url, method: cli.text('method'), body: cli.text('data') },
    from: pageOriginOf(cli, stdin),
    allowBlank: cli.has('allow-blank') || undefined,
  };
}

export function snapshotsOf(cli: Invocation): SnapshotFolder {
  return new SnapshotFolder(cli.context, cli.text('dir'));
}

export function expectedScope(cli: Invocation): Scope | undefined {
  const selectors = cli.list('expect-selector');
  return selectors.length > 0 ? readScope(selectors) : undefined;
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? `Fetched ${done} of ${total} pages` : ''}`);
}

export function suiteInputOf(cli: Invocation): SuiteInput {
  return {
    suite: cli.text('suite')!,
    ids: cli.arguments,
    request: { ...httpOptionsOf(cli), method: cli.text('method'), body: cli.text('data') },
    concurrency: cli.number('concurrency', { min: 1, whole: true }),
    interval: cli.milliseconds('interval'),
    onProgress: showProgress,
  };
}

/** What `crawl` and `diff` both take. */
export function siteInputOf(cli: Invocation): Omit<CrawlInput, 'suite'> {
  return {
    include: cli.list('include'),
    exclude: cli.list('exclude'),
    maxPages: cli.number('max-pages', { min: 1, whole: true }),
    concurrency: cli.number('concurrency', { min: 1, whole: true }),
    request: httpOptionsOf(cli),
    window: windowSettingsOf(cli),
    onProgress: showProgress,
  };
}
