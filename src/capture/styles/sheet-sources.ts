/** The file and line of a declaration. */
import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import type { StyleRule } from '../../style/declarations.js';
import type { Session } from './debugger.js';
import type { Declaration } from './matched-rules.js';

export interface SheetHeader {
  styleSheetId: string;
  sourceURL: string;
  sourceMapURL?: string;
  ownerNode?: number;
  /** It is a `style` element of the document as it was served. */
  isInline: boolean;
  /** A script has changed its rules, so that it has no text to count lines in. */
  isMutable: boolean;
  isConstructed: boolean;
  startLine: number;
}

const STYLE_ELEMENT = '<style>';

type Place = Pick<StyleRule, 'source' | 'line'>;

interface Surroundings {
  session: Session;
  pageUrl: string;
  fetchText(url: string): Promise<string | undefined>;
}

export class SheetSources {
  private readonly around: Surroundings;
  private readonly headers = new Map<string, SheetHeader>();
  private readonly maps = new Map<SheetHeader, Promise<SourceMap | undefined>>();

  constructor(around: Surroundings) {
    this.around = around;
  }

  /** A session tells of its stylesheets when its view of styles starts, which `start` must do. */
  async learnWhile<T>(start: () => Promise<T>): Promise<T> {
    const learn = ({ header }: { header: SheetHeader }): void => void this.headers.set(header.styleSheetId, header);
    this.around.session.on('CSS.styleSheetAdded', learn);
    try {
      return await start();
    } finally {
      this.around.session.off('CSS.styleSheetAdded', learn);
    }
  }

  async placeOf({ styleSheetId, property: { range } }: Declaration): Promise<Place> {
    const header = this.headers.get(styleSheetId ?? '');
    if (!header) return { source: 'style attribute', line: 0 };
    const file = await this.fileOf(header);
    if (header.isConstructed) return { source: file ?? 'adopted stylesheet', line: 0 };
    const source = file ?? STYLE_ELEMENT;
    const isFromScript = header.isMutable && !header.sourceMapURL && file === undefined;
    if (!range || isFromScript) return { source, line: 0 };

    if (!this.maps.has(header)) this.maps.set(header, this.loadMap(header));
    const map = await this.maps.get(header);
    const entry: Partial<SourceMapping> = map?.findEntry(range.startLine, range.startColumn) ?? {};
    if (entry.originalSource !== undefined && entry.generatedLine === range.startLine) {
      return { source: this.shortUrl(entry.originalSource, this.mapUrlOf(header)), line: entry.originalLine! + 1 };
    }
    return { source, line: header.startLine + range.startLine + 1 };
  }

  private async fileOf({ sourceURL, isInline, ownerNode }: SheetHeader): Promise<string | undefined> {
    if (isInline) return undefined;
    if (sourceURL && sourceURL !== 'about:blank') return this.shortUrl(sourceURL, this.around.pageUrl);
    if (ownerNode === undefined) return undefined;
    // Vite's dev server puts each file into a style element of its own.
    const { node } = await this.around.session.send<{ node: { attributes?: string[] } }>('DOM.describeNode', {
      backendNodeId: ownerNode,
    });
    const at = node.attributes?.indexOf('data-vite-dev-id') ?? -1;
    return at < 0 ? undefined : node.attributes![at + 1]!.split('?')[0];
  }

  private mapUrlOf({ sourceURL, sourceMapURL = '' }: SheetHeader): string {
    const sheet = sourceURL || this.around.pageUrl;
    return sourceMapURL.startsWith('data:') ? sheet : (URL.parse(sourceMapURL, sheet)?.href ?? sheet);
  }

  private async loadMap(header: SheetHeader): Promise<SourceMap | undefined> {
    const { sourceURL, sourceMapURL } = header;
    if (!sourceMapURL) return undefined;
    const url = this.mapUrlOf(header);
    try {
      const isData = sourceMapURL.startsWith('data:');
      // A stylesheet does not get to send the browser anywhere else.
      if (!isData && new URL(url).origin !== new URL(sourceURL || this.around.pageUrl).origin) return undefined;
      const text = await this.around.fetchText(isData ? sourceMapURL : url);
      return new SourceMap(JSON.parse(text!) as SourceMapPayload);
    } catch {
      // The line in the stylesheet itself is the next best.
      return undefined;
    }
  }

  /** Without its query, and without the origin if that is the page's. */
  private shortUrl(reference: string, base: string): string {
    const url = URL.parse(reference, base);
    if (!url || !/^(?:https?|file|webpack):/.test(url.protocol)) return url ? STYLE_ELEMENT : reference;
    const isLocal = url.origin === 'null' || url.origin === URL.parse(this.around.pageUrl)?.origin;
    return isLocal ? url.pathname : url.origin + url.pathname;
  }
}
