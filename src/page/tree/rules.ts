import { RenderLoopError } from '../../base/errors.js';

/** Bounds on the input. Past one, a check refuses rather than run for minutes. */
export interface Limits {
  /** The size of a page, also after decompression. Default: 32 MiB. */
  maxBytes?: number;
  /** Levels of nesting. Default: 5,000. */
  maxDepth?: number;
  /** The pixels of an image. Default: 100 million. */
  maxPixels?: number;
}

/** What to compare and what to hide. */
export interface Rules {
  /** Compare only the elements that this selector matches. */
  root?: string;
  /** Noise to hide: `.chat`, `.took::text`, `.edited::time`, `input::attr(value)`, `a::param(key)`. */
  mask?: string[];
  /** Scripts, styles and comments to compare after all. */
  keep?: string[];
  /** False turns off the masks for tokens, asset hashes, generated ids and debug bars. */
  builtInMasks?: boolean;
  /** True takes an app shell, such as `<div id="root"></div>` and a script, as it is. */
  allowBlank?: boolean;
  limits?: Limits;
}

export const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
export const DEFAULT_MAX_DEPTH = 5000;

/** Later rules add their masks to earlier ones, and replace the other settings. */
export function mergeRules(...layers: (Rules | undefined)[]): Rules & { mask: string[]; keep: string[] } {
  const merged: Rules = {};
  const mask = new Set<string>();
  const keep = new Set<string>();
  for (const layer of layers) {
    if (!layer) continue;
    if (layer.root !== undefined) merged.root = layer.root.trim() || undefined;
    if (layer.builtInMasks !== undefined) merged.builtInMasks = layer.builtInMasks;
    if (layer.allowBlank !== undefined) merged.allowBlank = layer.allowBlank;
    if (layer.limits) merged.limits = { ...merged.limits, ...layer.limits };
    for (const selector of layer.mask ?? []) mask.add(selector);
    for (const selector of layer.keep ?? []) keep.add(selector);
  }
  return { ...merged, mask: [...mask], keep: [...keep] };
}

export function tooLarge(maxBytes: number, what = 'The page'): RenderLoopError {
  const size = maxBytes % 2 ** 20 === 0 ? `${maxBytes / 2 ** 20} MiB` : `${maxBytes} bytes`;
  return new RenderLoopError('TOO_LARGE', `${what} is larger than the limit of ${size}. Raise "limits.maxBytes".`);
}

/** `open` counts the open elements. html and body come free, so that a page and its fragment meet one limit. */
export function checkDepth(open: number, maxDepth: number): void {
  if (open <= maxDepth + 2) return;
  throw new RenderLoopError(
    'TOO_LARGE',
    `The page nests deeper than the limit of ${maxDepth} levels. Look for an unclosed tag, or raise "limits.maxDepth".`,
  );
}
