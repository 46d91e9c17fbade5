/** The HTML around the report's script. */
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { escapeCharacter, escapeHtml, plain } from '../../base/safe-text.js';

// The build puts client/main.ts and client/styles here as text.
declare const REPORT_SCRIPT: string;
declare const REPORT_STYLE: string;

/** A shorter block stays readable, also to a search of the file. */
const PACK_FROM = 20_000;
/** What would end a script element, or act on a terminal or a CI log that the report is printed into. */
const ACTIVE_IN_JSON = /[<\x7f-\x9f\u2028-\u202e\u2066-\u2069]|(?<=#)#/g;

const text = (value: string): string => escapeHtml(plain(value)).replaceAll('##', '#&#35;');

export function plainBlock(id: string, value: unknown): string {
  const json = JSON.stringify(value).replace(ACTIVE_IN_JSON, escapeCharacter);
  return `<script type="application/json" id="${id}">${json}</script>\n`;
}

/** Data for the script, which reads it only when it is needed. */
export function dataBlock(id: string, value: unknown): string {
  const json = JSON.stringify(value);
  if (json.length < PACK_FROM) return plainBlock(id, value);
  return `<script type="application/gzip" id="${id}">${gzipSync(json).toString('base64')}</script>\n`;
}

interface Shell {
  title: string;
  /** For a viewer that runs no script. */
  fallback: string[];
  /** The data of a file. Without any, the page asks its server. */
  blocks?: string[];
}

/** Its policy, which the frames inherit, lets only our own script run and nothing load. */
export function pageShell({ title, fallback, blocks }: Shell): string {
  const hash = createHash('sha256').update(REPORT_SCRIPT).digest('base64');
  const policy =
    `default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; ` +
    `script-src 'sha256-${hash}'${blocks ? '' : "; connect-src 'self'"}`;
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${text(title)}</title><link rel="icon" href="data:,"><style>${REPORT_STYLE}</style>
<body><noscript><pre>${fallback.map((line) => ` ${text(line).replaceAll('::', ':&#58;')}`).join('\n')}</pre></noscript>
${blocks?.join('') ?? ''}<script>${REPORT_SCRIPT}</script></html>
`;
}
