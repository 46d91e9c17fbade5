import { gunzipSync } from 'node:zlib';
import { decodeText } from '../../page/parse/tag-scanner.js';

/** The URLs in one sitemap. An index lists other sitemaps. */
export interface Sitemap {
  pages: string[];
  sitemaps: string[];
}

/** The limits of the sitemap protocol. */
const MAX_BYTES = 50 * 1024 * 1024;
const MAX_URL = 2048;
const WEB_URL = /^(?:https?:\/\/|\/)\S*$/i;
/** A comment, or a tag that matters, with the prefix of its name. */
const MARK = /<!--|<(\w{1,30}:)?(urlset|sitemapindex|loc)(?=[\s>/])/g;

/** Undefined for gzip that is damaged, or too large. */
function textOf(bytes: Buffer): string | undefined {
  try {
    const plain = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes;
    return plain.toString(plain[0] === 0xff && plain[1] === 0xfe ? 'utf16le' : 'utf8').trimStart();
  } catch {
    return undefined;
  }
}

function isUrl(text: string): boolean {
  return text.length <= MAX_URL && WEB_URL.test(text);
}

function urlIn(content: string): string {
  const text = content.trim();
  return text.startsWith('<![CDATA[') && text.endsWith(']]>') ? text.slice(9, -3).trim() : decodeText(text);
}

function readXml(text: string): Sitemap | undefined {
  const urls: string[] = [];
  let root: { prefix?: string; name: string } | undefined;
  MARK.lastIndex = 0;
  for (let mark = MARK.exec(text); mark; mark = MARK.exec(text)) {
    const [, prefix, name] = mark;
    if (name && name !== 'loc') root ??= { prefix, name };
    // `image:loc` and its like name no page.
    if (name && (name !== 'loc' || !root || prefix !== root.prefix)) continue;
    const end = text.indexOf(name ? '</' : '-->', MARK.lastIndex);
    if (end < 0) break;
    const element = text.slice(MARK.lastIndex, end);
    if (name) urls.push(urlIn(element.slice(element.indexOf('>') + 1)));
    MARK.lastIndex = end;
  }
  if (!root) return undefined;
  return root.name === 'urlset'
    ? { pages: urls.filter(isUrl), sitemaps: [] }
    : { pages: [], sitemaps: urls.filter(isUrl) };
}

/** Reads XML or a list of lines, packed with gzip or not, in one pass. Undefined for what is no sitemap. */
export function readSitemap(bytes: Buffer): Sitemap | undefined {
  const text = textOf(bytes);
  if (text === undefined) return undefined;
  if (!/^https?:/i.test(text)) return readXml(text);
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return { pages: lines.filter(isUrl), sitemaps: [] };
}

/** The sitemaps that a robots.txt names. */
export function sitemapsInRobots(bytes: Buffer): string[] {
  const lines = bytes.toString().split(/[\r\n]/);
  return lines.flatMap((line) => /^sitemap\s*:\s*(\S+)/i.exec(line.trim())?.[1] ?? []).filter(isUrl);
}
