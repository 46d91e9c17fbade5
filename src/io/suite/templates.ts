/** Fills `${NAME}` in a manifest's values from the environment. */
import { RenderLoopError } from '../../errors.js';
import { displayPath } from '../files.js';
import { withoutCredentials } from '../url-guard.js';
import type { Manifest } from './manifest.js';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
const SECRET = /pass|secret|token|key|auth|cookie|session|credential/i;

export function fill(template: string | number | boolean, { path }: Manifest): string {
  return String(template).replace(VARIABLE, (_whole, name: string) => {
    const value = process.env[name];
    if (value) return value;
    throw new RenderLoopError(
      'USAGE',
      `${displayPath(path)} uses \${${name}}, and that environment variable is not set. Set it and run again.`,
    );
  });
}

export function fillAll(pairs: Record<string, string | number | boolean>, manifest: Manifest): Record<string, string> {
  return Object.fromEntries(Object.entries(pairs).map(([name, value]) => [name, fill(value, manifest)]));
}

/** A relative URL goes below `baseUrl`, with or without a leading slash. */
function join(url: string, base: string | undefined): string {
  return !base || /^[a-z][a-z\d+.-]*:/i.test(url) ? url : `${base.replace(/\/+$/, '')}/${url.replace(/^\/+/, '')}`;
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
  const shown = template.replace(VARIABLE, (whole, name: string, at: number) =>
    SECRET.test(name) || template.slice(0, at).includes('?') ? whole : fill(whole, manifest),
  );
  return { url, label: withoutCredentials(join(shown, base)) };
}
