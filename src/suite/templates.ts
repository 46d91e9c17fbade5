/** Fills `${NAME}` in a manifest's values from the environment. */
import { usageError } from '../base/errors.js';
import { withoutCredentials } from '../capture/http/url-guard.js';
import type { Context } from '../config/context.js';
import type { Pairs } from '../config/schemas.js';
import type { Manifest } from './manifest.js';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
const SECRET = /pass|secret|token|key|auth|cookie|session|credential/i;
const ABSOLUTE_URL = /^[a-z][a-z\d+.-]*:/i;

/** A relative URL goes below `baseUrl`, with or without a leading slash. */
function joinUrl(url: string, base: string | undefined): string {
  if (!base || ABSOLUTE_URL.test(url)) return url;
  return url.startsWith('?') ? base + url : `${base.replace(/\/+$/, '')}/${url.replace(/^\/+/, '')}`;
}

/** Whether the variable at this place in a URL is kept out of messages. */
function isSecret(template: string, name: string, at: number): boolean {
  return SECRET.test(name) || template.slice(0, at).includes('?');
}

/** The values of one manifest, filled. */
export class Templates {
  private readonly context: Context;
  private readonly manifest: Manifest;

  constructor(context: Context, manifest: Manifest) {
    this.context = context;
    this.manifest = manifest;
  }

  fill(template: string | number | boolean): string {
    return String(template).replace(VARIABLE, (_whole, name: string) => {
      const value = this.context.env[name];
      if (value) return value;
      throw usageError(
        `${this.shownPath} uses \${${name}}, and that environment variable is not set or empty. Set it and run again.`,
      );
    });
  }

  fillAll(pairs: Pairs): Record<string, string> {
    return Object.fromEntries(Object.entries(pairs).map(([name, value]) => [name, this.fill(value)]));
  }

  /** The URL to fetch, and a label for messages in which secrets stay unfilled. */
  locate(template: string): { url: string; label: string } {
    const { baseUrl } = this.manifest;
    const base = baseUrl && this.fill(baseUrl);
    const url = joinUrl(this.fill(template), base);
    if (!ABSOLUTE_URL.test(url)) {
      throw usageError(
        `${this.shownPath}: the URL ${JSON.stringify(template)} is relative. Add a "baseUrl", such as "http://localhost:8000".`,
      );
    }
    const shown = joinUrl(this.fillPublic(template), baseUrl && this.fillPublic(baseUrl));
    return { url, label: withoutCredentials(shown) };
  }

  /** A redirect often repeats the URL that was asked for, so its target gets the template's secrets taken out. */
  withoutSecrets(target: string, template: string): string {
    let shown = target;
    for (const match of template.matchAll(VARIABLE)) {
      const [whole, name] = match;
      const value = this.context.env[name!];
      if (!value || !isSecret(template, name!, match.index)) continue;
      const spellings = [encodeURIComponent(encodeURI(value)), encodeURIComponent(value), encodeURI(value), value];
      const spelling = spellings.find((candidate) => shown.includes(candidate));
      if (spelling) shown = shown.split(spelling).join(whole);
    }
    return shown;
  }

  private get shownPath(): string {
    return this.context.files.display(this.manifest.path);
  }

  private fillPublic(template: string): string {
    return template.replace(VARIABLE, (whole, name: string, at: number) =>
      isSecret(template, name, at) ? whole : this.fill(whole),
    );
  }
}
