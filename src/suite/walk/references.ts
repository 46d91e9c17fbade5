/** What a page links to and loads, read from its tags with no tree. */
import { allBut, scanMarkup } from '../../page/parse/scan-markup.js';
import { type Tag, decodeText } from '../../page/parse/tag-scanner.js';
import { words } from '../../page/tree/tag-traits.js';
import { type Hazard, hazardInLabel, hazardInTag } from './hazards.js';

export interface Link {
  url: string;
  /** It stands in a header, a footer or a navigation. */
  inMenu: boolean;
  /** What its element says against following it. */
  hazard?: Hazard;
}

export type AssetKind = 'stylesheet' | 'script' | 'image' | 'file';

export interface AssetUse {
  url: string;
  kind: AssetKind;
}

export interface References {
  /** Its `<base href>`. */
  base?: string;
  links: Link[];
  assets: AssetUse[];
  /** The text of its title and its first heading. */
  heading: string;
  /** It shows some text or a picture without a script. */
  hasContent: boolean;
}

const MENUS = words('nav header footer');
const CONTENT = words('img svg video iframe frame input');
const MAX_LABEL = 200;
const CSS_URL = /(?:url\(|@import)\s{0,20}(?:url\()?["']?([^"'()\s;]{1,2000})/g;
const IMPORT = /\b(?:from|import)\s{0,20}\(?["'`]((?:\.{1,2})?\/[^"'`\s$]{1,2000})["'`]/g;

function attribute({ attributes }: Tag, wanted: string): string | undefined {
  return attributes.find(({ name }) => name === wanted)?.value;
}

function kindOfUrl(url: string): AssetKind {
  const [ending = ''] = /\.\w{1,5}$/.exec(url.split(/[?#]/, 1)[0]!.toLowerCase()) ?? [];
  if (ending === '.css') return 'stylesheet';
  if (/^\.m?js$/.test(ending)) return 'script';
  return /^\.(?:png|jpe?g|gif|webp|avif|svg|ico)$/.test(ending) ? 'image' : 'file';
}

/** What a stylesheet or a script loads in turn. */
export function assetsInCode(code: string, kind: AssetKind): AssetUse[] {
  const urls = [...code.matchAll(kind === 'script' ? IMPORT : CSS_URL)].map(([, url]) => url!);
  return urls.filter((url) => !/^(?:#|%23|data:)/.test(url)).map((url) => ({ url, kind: kindOfUrl(url) }));
}

function assetsOfLink(tag: Tag): AssetUse[] {
  const [url, rel = ''] = [attribute(tag, 'href'), attribute(tag, 'rel')];
  if (!url) return [];
  if (/stylesheet/i.test(rel)) return [{ url, kind: 'stylesheet' }];
  if (/modulepreload/i.test(rel)) return [{ url, kind: 'script' }];
  if (/icon/i.test(rel)) return [{ url, kind: 'image' }];
  return /preload|manifest/i.test(rel) && attribute(tag, 'as') !== 'fetch' ? [{ url, kind: kindOfUrl(url) }] : [];
}

/** A candidate is a URL, which may hold commas, and then perhaps its size. */
function urlsInSrcset(srcset = ''): string[] {
  const pieces = srcset.split(/\s+/).map((piece) => piece.replace(/^[\d.]{1,10}[wx](?:,|$)|^,|,$/g, ''));
  return pieces.filter(Boolean);
}

function uses(kind: AssetKind, ...urls: (string | undefined)[][]): AssetUse[] {
  return urls.flat().flatMap((url) => (url ? { url, kind } : []));
}

const values = (tag: Tag, ...names: string[]): (string | undefined)[] => names.map((name) => attribute(tag, name));
const drawing = (tag: Tag): AssetUse[] =>
  uses('image', [(attribute(tag, 'href') ?? attribute(tag, 'xlink:href'))?.split('#')[0]]);

/** What each tag loads. */
const LOADERS = new Map<string, (tag: Tag) => AssetUse[]>([
  ['link', assetsOfLink],
  ['script', (tag) => uses('script', values(tag, 'src'))],
  ['astro-island', (tag) => uses('script', values(tag, 'component-url', 'renderer-url'))],
  ['img', (tag) => uses('image', values(tag, 'src', 'data-src'), urlsInSrcset(attribute(tag, 'srcset')))],
  ['source', (tag) => uses('image', urlsInSrcset(attribute(tag, 'srcset')))],
  ['video', (tag) => uses('image', values(tag, 'poster'))],
  ['use', drawing],
  ['image', drawing],
]);
const LOADS_NOTHING = allBut({ tags: [...LOADERS.keys(), 'base', 'h1'], attributes: ['style'] });

function linkOf(tag: Tag): string | undefined {
  if (tag.name === 'a' || tag.name === 'area') return attribute(tag, 'href');
  if (tag.name === 'iframe' || tag.name === 'frame') return attribute(tag, 'src');
  if (tag.name !== 'meta' || attribute(tag, 'http-equiv')?.toLowerCase() !== 'refresh') return undefined;
  return /url\s{0,9}=\s{0,9}["']?([^"']+)/i.exec(attribute(tag, 'content') ?? '')?.[1];
}

class ReferenceReader {
  readonly found: References = { links: [], assets: [], heading: '', hasContent: false };
  private readonly withLinks: boolean;
  private menus = 0;
  private headings = 0;
  private inHeading = false;
  private inNoscript = false;
  private open: { link: Link; label: string } | undefined;

  constructor(withLinks: boolean) {
    this.withLinks = withLinks;
  }

  get ignores(): RegExp | undefined {
    return !this.withLinks && this.found.hasContent && !this.inHeading ? LOADS_NOTHING : undefined;
  }

  tag(tag: Tag): void {
    const { name, isEndTag } = tag;
    if (name === 'a') this.closeLink();
    if (name === 'noscript') this.inNoscript = !isEndTag;
    if (name === 'h1') this.inHeading = !isEndTag && this.headings++ === 0;
    if (MENUS.has(name)) this.menus = Math.max(0, this.menus + (isEndTag ? -1 : 1));
    if (isEndTag) return;
    if (CONTENT.has(name) && !this.inNoscript) this.found.hasContent = true;
    if (tag.attributes.length === 0) return;
    if (name === 'base') this.found.base ??= attribute(tag, 'href');
    this.addAssets(LOADERS.get(name)?.(tag) ?? []);
    const style = attribute(tag, 'style');
    if (style) this.addAssets(assetsInCode(style, 'stylesheet'));
    const url = this.withLinks ? linkOf(tag) : undefined;
    if (url === undefined) return;
    const link = { url, inMenu: this.menus > 0, hazard: hazardInTag(tag, url) };
    this.found.links.push(link);
    if (name === 'a') this.open = { link, label: '' };
  }

  text(text: string): void {
    this.found.hasContent ||= !this.inNoscript && /\S/.test(text);
    if (this.open && this.open.label.length < MAX_LABEL) this.open.label += text.trim() === '' ? '' : text;
    if (this.inHeading) this.addHeading(text);
  }

  rawText({ name }: Tag, text: string): void {
    if (name === 'title') this.addHeading(text);
    if (name === 'style' || name === 'script') {
      this.addAssets(assetsInCode(text, name === 'style' ? 'stylesheet' : 'script'));
    }
  }

  closeLink(): void {
    if (!this.open) return;
    const { link, label } = this.open;
    link.hazard ??= hazardInLabel(decodeText(label.trim().slice(0, MAX_LABEL)), link.url);
    this.open = undefined;
  }

  private addAssets(uses: AssetUse[]): void {
    for (const use of uses) this.found.assets.push(use);
  }

  private addHeading(text: string): void {
    if (this.found.heading.length < MAX_LABEL) this.found.heading += ` ${text.trim().slice(0, MAX_LABEL)}`;
  }
}

export function readReferences(markup: string, { withLinks = true } = {}): References {
  const reader = new ReferenceReader(withLinks);
  scanMarkup(markup, reader);
  reader.closeLink();
  return reader.found;
}
