/** From flags to a request and a capture source. */
import { type CaptureSource, type PageRequest, httpSource, pushedSource } from '../../capture/capture-source.js';
import type { HttpOptions } from '../../capture/http/client.js';
import { readCapped } from '../../base/read-capped.js';
import { SnapshotStore } from '../../store/snapshots/snapshot-store.js';
import { DEFAULT_MAX_BYTES, tooLarge } from '../../page/tree/rules.js';
import type { RequestOptions } from '../../relay/request.js';
import { type Invocation, usage } from './invocation.js';

export function storeOf(cli: Invocation): SnapshotStore {
  return new SnapshotStore(cli.text('dir') ?? `${cli.localFolder}/snapshots`);
}

export function requestOf(cli: Invocation): PageRequest {
  // Through a relay, the tab decides what the page is, and the URL only names it.
  return { url: cli.text('url') ?? cli.text('relay')!, method: cli.text('method'), body: cli.text('data') };
}

export function httpOptionsOf(cli: Invocation): HttpOptions {
  const headers: Record<string, string> = cli.has('ajax') ? { 'x-requested-with': 'XMLHttpRequest' } : {};
  const given = new Set<string>();
  for (const header of cli.list('header')) {
    const [, name, value] = /^\s*([^:\s]+)\s*:\s*(.*)$/s.exec(header) ?? [];
    if (!name) throw usage('A --header has no colon. Write it as --header "Name: value".');
    const key = name.toLowerCase();
    headers[key] = given.has(key) ? `${headers[key]}${key === 'cookie' ? ';' : ','} ${value}` : value!;
    given.add(key);
  }
  const { allowHosts, rules } = cli.project;
  const status = cli.number('status', { min: 100, max: 599, whole: true });
  return {
    headers,
    allowHosts,
    status,
    cookieName: cli.text('cookie-name'),
    timeout: cli.milliseconds('timeout', 0.001),
    maxBytes: rules.limits?.maxBytes,
  };
}

export function tabOptionsOf(cli: Invocation): RequestOptions {
  const pairs = cli.list('param').map((pair): [string, string] => {
    const at = pair.indexOf('=');
    if (at < 1) throw usage(`--param ${JSON.stringify(pair)} has no name and value. Write it as --param name=value.`);
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
  return { params: Object.fromEntries(pairs), reload: cli.has('reload'), allowHosts: cli.project.allowHosts };
}

export async function stdinSource(cli: Invocation): Promise<CaptureSource> {
  const { maxBytes = DEFAULT_MAX_BYTES } = cli.project.rules.limits ?? {};
  const body = await readCapped(process.stdin.isTTY ? [] : process.stdin, maxBytes);
  if (!body) throw tooLarge(maxBytes);
  if (body.toString('latin1').trim() === '')
    throw usage('No HTML received on STDIN. Pipe the page in: cat page.html | render-loop …');
  return pushedSource(body);
}

export async function sourceOf(cli: Invocation): Promise<CaptureSource> {
  const relay = cli.text('relay');
  if (relay && cli.has('stdin')) throw usage('--stdin and --relay each say where the page comes from. Use one.');
  if (!relay && (cli.has('reload') || cli.list('param').length > 0))
    throw usage('--reload and --param act on a browser tab. Add --relay URL.');
  if (cli.has('stdin')) return stdinSource(cli);
  if (!relay) return httpSource(httpOptionsOf(cli));
  const { requestHtml } = await import('../../relay/request.js');
  return { read: () => requestHtml(relay, tabOptionsOf(cli)) };
}
