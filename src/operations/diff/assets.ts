/** Compares the stylesheets, scripts and images that the pages load. */
import { detached } from '../../base/detached.js';
import { digest } from '../../base/digest.js';
import { isRenderLoopError, ownError } from '../../base/errors.js';
import { groupBy } from '../../base/group-by.js';
import { mapLimited } from '../../base/limit-concurrency.js';
import { sleep } from '../../base/timers.js';
import { namesFile, splitPath } from '../../capture/site/paths.js';
import type { SiteFindings } from '../../format/site-findings.js';
import { hazardInPath } from '../../suite/walk/hazards.js';
import { distinctAssets, onOwnSite } from '../../suite/walk/page-links.js';
import type { PathFilter } from '../../suite/walk/path-filter.js';
import { type AssetKind, type AssetUse, assetsInCode } from '../../suite/walk/references.js';
import { type Both, type Side, type Sides, onBoth } from './sides.js';

const MAX_REDIRECTS = 3;
/** A stylesheet that a server makes up may import another without end. */
const MAX_DEPTH = 10;
const HASHES = /[\da-f]{7,64}|[.-][\w-]{8}(?=(?:\.\w{1,10}){1,2}$)/g;
const TEXT_TYPE = /^\s*text\/|json|xml|javascript/i;

export interface AssetPair {
  kind: AssetKind;
  paths: Both<string>;
}

interface Content {
  status: number;
  digest: string;
  /** What it loads in turn. */
  assets: AssetUse[];
}

type Counted = AssetPair & { pages: number };
export type AssetFindings = Pick<SiteFindings, 'assets' | 'noisyAssets' | 'errors'>;

/** Ways to know an asset on both sides, the surest first. Code whose name is all hash is paired in order. */
const IDENTITIES: ((asset: AssetUse) => string | undefined)[] = [
  ({ url }) => url,
  ({ url }) => splitPath(url)[0],
  ({ url }) => splitPath(url)[0].replace(HASHES, ''),
  ({ kind }) => (kind === 'stylesheet' || kind === 'script' ? kind : undefined),
];

/** An asset that only one side loads has no pair. The markup shows that. */
export function pairAssets([before, after]: Both<AssetUse[]>): AssetPair[] {
  const pairs: AssetPair[] = [];
  const open = [new Set(before), new Set(after)] as const;
  for (const identity of IDENTITIES) {
    const partners = groupBy([...open[1]].reverse(), identity);
    partners.delete(undefined);
    for (const asset of open[0]) {
      const partner = partners.get(identity(asset))?.pop();
      if (!partner) continue;
      pairs.push({ kind: asset.kind, paths: [asset.url, partner.url] });
      open[0].delete(asset);
      open[1].delete(partner);
    }
  }
  return pairs;
}

/** Collects pairs while the pages go by, and fetches each once at the end. Only digests are kept. */
export class AssetComparison {
  private readonly sides: Sides;
  private readonly filter: PathFilter;
  private readonly pairs = new Map<string, Counted>();

  constructor(sides: Sides, filter: PathFilter) {
    this.sides = sides;
    this.filter = filter;
  }

  /** Answers the pairs that are new. */
  add(pairs: AssetPair[], pages = 1): Counted[] {
    const isSpared = (path: string): boolean =>
      this.filter.excludes(path) || (!namesFile(path) && /logout|action/.test(hazardInPath(path) ?? ''));
    return pairs.flatMap((pair) => {
      const key = pair.paths.join('\n');
      const known = this.pairs.get(key);
      if (known) known.pages += pages;
      if (known || pair.paths.some(isSpared)) return [];
      this.pairs.set(key, detached({ ...pair, pages }));
      return this.pairs.get(key)!;
    });
  }

  async finish({
    concurrency,
    interval,
    pages,
  }: {
    concurrency: number;
    interval: number;
    pages: number;
  }): Promise<AssetFindings> {
    const findings: AssetFindings = { assets: [], noisyAssets: [], errors: [] };
    const differing: { pair: Counted; contents: Both<Content> }[] = [];
    let level = [...this.pairs.values()];
    for (let depth = 0; depth < MAX_DEPTH && level.length > 0; depth++) {
      const read = await mapLimited(level, concurrency, (pair) =>
        onBoth((side) => this.read(side, pair)).catch(ownError),
      );
      level = level.flatMap((pair, index) => {
        const contents = read[index]!;
        if (isRenderLoopError(contents)) {
          findings.errors.push({ name: pair.paths[1], error: contents.message });
          return [];
        }
        if (contents[0].digest !== contents[1].digest) differing.push({ pair, contents });
        return this.add(pairAssets([contents[0].assets, contents[1].assets]), pair.pages);
      });
    }

    const side = this.sides.sites.findIndex(({ folder }) => !folder) as Side | -1;
    if (side !== -1 && differing.length > 0) await sleep(interval);
    const varies = await mapLimited(differing, concurrency, async ({ pair, contents }) => {
      if (side === -1 || contents[0].status !== contents[1].status) return false;
      const again = await this.read(side, pair).catch(ownError);
      return (
        !isRenderLoopError(again) && again.status === contents[side].status && again.digest !== contents[side].digest
      );
    });
    for (const [index, { pair, contents }] of differing.entries()) {
      const [before, after] = pair.paths;
      const statuses: Both<number> = [contents[0].status, contents[1].status];
      if (varies[index]) findings.noisyAssets.push(after);
      else findings.assets.push({ kind: pair.kind, before, after, statuses, pages: Math.min(pair.pages, pages) });
    }
    return findings;
  }

  private async read(side: Side, { kind, paths }: AssetPair): Promise<Content> {
    const site = this.sides.sites[side];
    let path = paths[side];
    for (let hops = 0; ; hops++) {
      const response = await site.get(path);
      const { status, location } = site.answerOf(response, { url: site.urlOf(path) });
      if (location?.startsWith('/') && hops < MAX_REDIRECTS && !hazardInPath(location)) {
        path = location;
        continue;
      }
      if (status >= 300) return { status, digest: `${status} ${location?.split('?')[0]}`, assets: [] };
      const isCode = kind === 'stylesheet' || kind === 'script';
      // As latin1, any bytes are a text, and the same bytes the same text.
      const text = response.body.toString('latin1');
      const isText = isCode || TEXT_TYPE.test(response.contentType ?? '');
      const assets = isCode ? distinctAssets(onOwnSite(site, assetsInCode(text, kind), site.urlOf(path))) : [];
      return { status, digest: digest(isText ? this.sides.rewrite(side, text) : text), assets };
    }
  }
}
