/** Decides which URL is fetched next, and when a kind of URL has nothing more to give. */
import { digest } from '../../base/digest.js';
import { namesFile } from '../../capture/site/paths.js';
import type { Reason } from '../../format/left-out.js';
import { hazardInPath } from './hazards.js';
import { type Lead, isRunaway, isView, leadTo, trailThrough } from './leads.js';
import type { Omitted } from './left-out.js';
import type { PathFilter } from './path-filter.js';
import type { Link } from './references.js';
import { UrlShapes } from './url-shapes.js';
import { withoutReturnAddress, withoutSorting } from './variants.js';

/** What a fetched page had. The URLs of its links are paths. */
export interface Yield {
  links: Link[];
  heading?: string;
  /** It is built unlike the others of its shape. */
  isNewKind?: boolean;
}

export interface FrontierOptions {
  filter: PathFilter;
  /** Equal for two paths that are one page. */
  keyOf(this: void, path: string): string;
  /** `sample` stops at a shape whose pages are all alike. `all` stops only where there may be no end. */
  mode: 'sample' | 'all';
}

/** How many pages in a row may bring nothing new before their queue is left. */
const PATIENCE = {
  sample: { must: Infinity, page: 50, view: 10, mix: 10 },
  all: { must: Infinity, page: Infinity, view: 100, mix: 40 },
};
/** A menu with more entries of one shape is a list. */
const MAX_IN_MENU = 100;

/** The leads of one kind and shape. */
interface Queue {
  leads: Lead[];
  /** The index of the first that was not taken. */
  first: number;
  taken: number;
  patience: number;
  inVain: number;
}

export class Frontier {
  private readonly options: FrontierOptions;
  private readonly shapes = new UrlShapes();
  /** These four go by the key of a path. */
  private readonly admitted = new Map<string, Lead | undefined>();
  private readonly waiting = new Map<string, Lead>();
  private readonly omitted = new Map<string, Omitted>();
  private readonly plainForms = new Set<string>();
  private readonly queues = new Map<string, Queue>();
  private readonly musts: Lead[] = [];
  private readonly inMenus = new Map<string, number>();
  /** Digests of what the views of each shape have shown. */
  private readonly seen = new Set<string>();

  constructor(options: FrontierOptions) {
    this.options = options;
  }

  /** How many URLs were fetched or may be. */
  get size(): number {
    return this.admitted.size;
  }

  /** Adds URLs that no page led to. Those that the user named are `trusted`, and fetched whatever they look like. */
  add(paths: string[], { trusted = false, from }: { trusted?: boolean; from?: string } = {}): void {
    const links = paths.map((url) => ({ url, inMenu: false }));
    for (const { url } of this.admit(links, trusted)) {
      this.enqueue({ path: url, from, shape: this.shapes.of(url), trail: [], kind: trusted ? 'must' : 'page' });
    }
  }

  /** Takes up to `most` leads. Shapes take turns, so a large one does not keep the others waiting. */
  take(most: number): Lead[] {
    const taken: Lead[] = [];
    while (taken.length < most) {
      const lead = this.musts.shift() ?? this.nextInTurn();
      if (!lead) break;
      // A later link may have shown what the URL does, or a surer way to it.
      const key = this.options.keyOf(lead.path);
      if (this.waiting.get(key) !== lead) continue;
      this.waiting.delete(key);
      taken.push(lead);
    }
    return taken;
  }

  /** Hears what a lead led to. */
  report(lead: Lead, found: Yield): void {
    const queuesBefore = this.queues.size;
    for (const link of this.admit(found.links, false)) this.enqueue(this.follow(link, lead));
    const queue = this.queues.get(this.queueName(lead));
    if (!queue || queue.patience === Infinity) return;
    const opensShape = lead.kind === 'page' && this.queues.size > queuesBefore;
    const isFruitful = this.options.mode === 'sample' ? found.isNewKind || opensShape : this.saysMore(lead, found);
    queue.inVain = isFruitful ? 0 : queue.inVain + 1;
  }

  /** The URLs that were not fetched, each with the reason. */
  leftOut(): Omitted[] {
    const unreached = [...this.waiting.values()].map((lead): Omitted => {
      const queue = this.queues.get(this.queueName(lead));
      if (!queue || queue.inVain < queue.patience) return { path: lead.path, why: 'limit' };
      return { path: lead.path, why: isView(lead) ? 'endless' : 'alike' };
    });
    return [...this.omitted.values(), ...unreached];
  }

  private nextInTurn(): Lead | undefined {
    for (const [name, queue] of this.queues) {
      if (queue.first === queue.leads.length || queue.inVain >= queue.patience) continue;
      this.queues.delete(name);
      this.queues.set(name, queue);
      // From both ends, as the old and the new items of a list often differ.
      return queue.taken++ % 2 === 0 ? queue.leads[queue.first++] : queue.leads.pop();
    }
    return undefined;
  }

  /** The links that may be followed, and are new or wait as views. */
  private admit(links: Link[], trusted: boolean): Link[] {
    const isPlain = ({ url }: Link): boolean => this.plainForm(url) === url;
    const plainFirst = trusted ? links : [...links.filter(isPlain), ...links.filter((link) => !isPlain(link))];
    const open = plainFirst.filter((link) => this.isOpen(link, trusted));
    this.shapes.learn(open.map(({ url }) => url));
    return open.filter(({ url }) => !this.omitted.has(this.options.keyOf(url)));
  }

  private isOpen(link: Link, trusted: boolean): boolean {
    const { url: path, hazard } = link;
    const key = this.options.keyOf(path);
    if (this.admitted.has(key)) {
      const lead = this.waiting.get(key);
      const isFound = lead ? lead.from !== undefined : this.admitted.get(key) === undefined;
      // `/posts/1` is a page, although one link to it says DELETE.
      if (hazard && hazard !== 'method' && isFound) this.omit(key, { path, why: hazard });
      return !hazard && lead !== undefined && isView(lead);
    }
    const earlier = this.omitted.get(key)?.why;
    if (!trusted && ((earlier && earlier !== 'method') || namesFile(path))) return false;
    const why = this.reasonAgainst(link, trusted);
    if (why) {
      this.omit(key, { path, why });
      return false;
    }
    this.omitted.delete(key);
    this.admitted.set(key, undefined);
    this.plainForms.add(this.options.keyOf(this.plainForm(path)));
    return true;
  }

  private reasonAgainst({ url: path, hazard }: Link, trusted: boolean): Reason | undefined {
    if (this.options.filter.excludes(path)) return 'excluded';
    if (trusted) return undefined;
    if (isRunaway(path)) return 'endless';
    const plain = this.plainForm(path);
    const isVariant = plain !== path && this.plainForms.has(this.options.keyOf(plain));
    return hazardInPath(path) ?? hazard ?? (isVariant ? 'variant' : undefined);
  }

  private plainForm(path: string): string {
    return withoutReturnAddress(this.options.mode === 'sample' ? withoutSorting(path) : path);
  }

  private omit(key: string, omitted: Omitted): void {
    this.admitted.delete(key);
    this.waiting.delete(key);
    this.omitted.set(key, omitted);
  }

  private follow({ url: path, inMenu }: Link, from: Lead): Lead {
    const lead = leadTo(path, this.shapes.of(path), from);
    if (!inMenu || isView(lead)) return lead;
    const entries = (this.inMenus.get(lead.shape) ?? 0) + 1;
    this.inMenus.set(lead.shape, entries);
    return entries > MAX_IN_MENU ? lead : { ...lead, kind: 'must' };
  }

  /** A lead that waits as a view gives way to one that is surely fetched. */
  private enqueue(lead: Lead): void {
    const key = this.options.keyOf(lead.path);
    const rival = this.waiting.get(key);
    if (rival && this.patienceFor(lead) <= this.patienceFor(rival)) return;
    this.admitted.set(key, lead);
    this.waiting.set(key, lead);
    if (lead.kind === 'must') {
      this.musts.push(lead);
      return;
    }
    const name = this.queueName(lead);
    const queue = this.queues.get(name) ?? {
      leads: [],
      first: 0,
      taken: 0,
      patience: this.patienceFor(lead),
      inVain: 0,
    };
    this.queues.set(name, queue);
    queue.leads.push(lead);
  }

  private patienceFor({ kind, isBehindView }: Lead): number {
    const { mode } = this.options;
    return mode === 'all' && !isBehindView ? Infinity : PATIENCE[mode][kind];
  }

  private queueName(lead: Lead): string {
    return `${lead.kind} ${this.patienceFor(lead)} ${lead.shape}`;
  }

  /** Whether a view has a new word in its heading, or lists other pages than those before it did. */
  private saysMore(lead: Lead, { links, heading = '' }: Yield): boolean {
    const trail = trailThrough(lead);
    const listed = links.filter(({ url }) => {
      const known = this.admitted.get(this.options.keyOf(url));
      return known !== undefined && !isView(known) && !trail.includes(known.shape);
    });
    const signs: string[] = heading.toLowerCase().match(/\p{L}+/gu) ?? [];
    if (lead.kind === 'view') signs.push(listed.map(({ url }) => url).join(' '));
    const before = this.seen.size;
    for (const sign of signs) this.seen.add(digest(`${lead.shape} ${sign}`, 12));
    return this.seen.size > before;
  }
}
