import { decodePath } from '../../capture/site/paths.js';

export interface PathPatterns {
  include?: string[];
  exclude?: string[];
}

/** `*` stands for any text. A pattern that starts with a slash holds from the start, and one with a `*` to the end. */
function matches(pattern: string, path: string): boolean {
  const pieces = `${pattern.startsWith('/') ? '' : '*'}${pattern}${pattern.includes('*') ? '' : '*'}`.split('*');
  const [first, last] = [pieces.shift()!, pieces.pop()!];
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces) {
    const found = path.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return path.length - last.length >= at && path.endsWith(last);
}

/** What `--include` and `--exclude` say of a path. */
export class PathFilter {
  private readonly include: string[];
  private readonly exclude: string[];

  constructor({ include = [], exclude = [] }: PathPatterns) {
    const read = (pattern: string): string => decodePath(pattern.replace(/^https?:\/\/[^/]*/i, ''));
    this.include = include.filter(Boolean).map(read);
    this.exclude = exclude.filter(Boolean).map(read);
  }

  /** Such a page is never requested. */
  excludes(path: string): boolean {
    return this.exclude.some((pattern) => matches(pattern, decodePath(path)));
  }

  /** Any other page may be fetched for its links alone. */
  includes(path: string): boolean {
    if (this.excludes(path)) return false;
    return this.include.length === 0 || this.include.some((pattern) => matches(pattern, decodePath(path)));
  }
}
