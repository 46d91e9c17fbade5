/** Fills `${NAME}` in a manifest's values from the environment. */
import { RenderLoopError } from '../base/errors.js';
import { displayPath } from '../system/files.js';
import { withoutCredentials } from '../capture/http/url-guard.js';
import type { Manifest } from './manifest.js';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
const SECRET = /pass|secret|token|key|auth|cookie|session|credential/i;

export function fill(template: string | number | boolean, { path }: Manifest): string {
  return String(template).replace(VARIABLE, (_whole, name: string) => {
    const value = process.env[name];
    if (value) return value;
    throw new RenderLoopError(
      'USAGE',
      `${displayPath(path)} uses \${${name}}, and that environment variable is not set or empty. Set it and run again.`,
    );
  });
}

export function fillAll(pairs: Record<string, string | number | boolean>, manifest: Manifest): Record<string, string> {
  return Object.fromEntries(Object.entries(pairs).map(([name, value]) => [name, fill(value, manifest)]));
}

/** A relative URL goes below `baseUrl`, with or without a leading slash. */
function join(url: string, base: string | undefined): string {
  if (!base || /^[a-z][a-z\d+.-]*:/i.test(url)) return url;
  return url.startsWith('?') ? base + url : `${base.replace(/\/+$/, '')}/${url.replace(/^\/+/, '')}`;
}

/** Whether the variable at this place in a URL is kept out of messages. */
function isSecret(template: string, name: string, at: number): boolean {
  return SECRET.test(name) || template.slice(0, at).includes('?');
}

function fillPublic(template: string, manifest: Manifest): string {
  return template.replace(VARIABLE, (whole, name: string, at: number) =>
    isSecret(template, name, at) ? whole : fill(whole, manifest),
  );
}

/** A redirect often repeats the URL that was asked for, so its target gets the template's secrets taken out. */
export function withoutSecrets(target: string, template: string): string {
  let shown = target;
  for (const { 0: whole, 1: name, index } of template.matchAll(VARIABLE)) {
    const value = process.env[name!];
    if (!value || !isSecret(template, name!, index)) continue;
    const spellings = [encodeURIComponent(encodeURI(value)), encodeURIComponent(value), encodeURI(value), value];
    const spelling = spellings.find((candidate) => shown.includes(candidate));
    if (spelling) shown = shown.split(spelling).join(whole);
  }
  return shown;
}

/** The URL to fetch, and a label for messages in which secrets stay unfilled. */
export function locate(template: string, manifest: Manifest): { url: string; label: string } {
  const base = manifest.baseUrl && fill(manifest.baseUrl, manifest);
  const url = join(fill(template, manifest), base);
  if (!/^[a-z][a-z\d+.-]*:/i.test(url)) {
    throw new RenderLoopError(
      'USAGE',
      `${displayPath(manifest.path)}: the URL ${JSON.stringify(template)} is relative. Add a "baseUrl", such as "http://localhost:8000".`,
    );
  }
  const shown = join(fillPublic(template, manifest), manifest.baseUrl && fillPublic(manifest.baseUrl, manifest));
  return { url, label: withoutCredentials(shown) };
}
