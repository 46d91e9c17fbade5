/** Where in its source a script went wrong. */
import type { SourceMapPayload, SourceMapping } from 'node:module';
import type { Page, Response } from 'playwright-core';

const { SourceMap } = process.getBuiltinModule('node:module');

/** Lines and columns count from 1. */
export interface Place {
  url: string;
  line: number;
  column: number;
}

const FRAME = /^[ \t]+at (?:.*?[ (])?(https?:\/\/\S+?):(\d+):(\d+)\)?$/gm;
const INLINE_MAP = /^\/\/# sourceMappingURL=data:application\/json;[^,]*base64,(\S+)\s*$/gm;

export function isLibrary({ url }: Place): boolean {
  return url.includes('/node_modules/');
}

/** The innermost call in the app's own code, or else the innermost. */
export function placeInStack(stack: string): Place | undefined {
  const places = [...stack.matchAll(FRAME)].map(([, url, line, column]) => ({
    url: url!,
    line: Number(line),
    column: Number(column),
  }));
  return places.find((place) => !isLibrary(place)) ?? places[0];
}

/** A dev server compiles each file, which moves its lines, and says how in a map at its end. */
export class ScriptPlaces {
  private readonly scripts = new Map<string, Response>();

  constructor(page: Page) {
    page.on('response', (response) => {
      if (response.request().resourceType() === 'script') this.scripts.set(response.url(), response);
    });
  }

  /** Undefined for a script with no such map, or a damaged one. */
  async original({ url, line, column }: Place): Promise<Place | undefined> {
    try {
      const script = (await this.scripts.get(url)?.text()) ?? '';
      const encoded = [...script.matchAll(INLINE_MAP)].at(-1)?.[1];
      if (!encoded) return undefined;
      const map = new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()) as SourceMapPayload);
      const entry: Partial<SourceMapping> = map.findEntry(line - 1, column - 1);
      if (entry.generatedLine !== line - 1 || entry.originalSource === undefined) return undefined;
      return { url: new URL(entry.originalSource, url).href, line: entry.originalLine! + 1, column };
    } catch {
      return undefined;
    }
  }
}
