/** The shape of a URL is its path and query with `*` for the parts that name one item among many. */
import { groupBy } from '../../base/group-by.js';
import { decodePath, isScriptName, splitPath, withoutIndexFile, withoutPageEnding } from '../../capture/site/paths.js';

/** With more names than this in one place, they are items. The top of a site has room for more pages of their own. */
const MAX_NAMES = 4;
const MAX_TOP_NAMES = 12;
const NUMBERED = /^[^\p{L}]+$|^(?=[a-f-]*\d)[\da-f-]{8,}$/iu;
/** The values of these parameters choose the program that answers. */
const ROUTING_KEY =
  /^(?:action|act|do|op|r|route|controller|task|option|view|module|mod|page|tab|post_type|taxonomy)$/i;
const DISPLAY_KEY =
  /^(?:page[ds]?|pg|start|offset|limit|per_?page|sort(?:_?by)?|order(?:_?by)?|o|dir|direction|mode)$/i;
const ITEM_KEY = /^(?:p|id|\w{1,30}_id|sku|slug|title|product|item|post)$|^\w{1,30}Id$/;
const DATE_KEY = /^(?:year|month|week|day|date|yr|mo|ym)$|[_-](?:year|month|day|date)(?:$|_)/i;
const DATE_AT_END = /(?<!\d)\d{4}[-/]\d\d?(?:[-/]\d\d?)?\/?$/;
const DATE_VALUE = /^(?:\d{4}-\d\d?(?:-\d\d?)?|(?:19|2\d)\d\d[01]\d(?:[0-3]\d)?)(?:$|T)/;

interface Parameter {
  key: string;
  value: string;
}

function parametersOf(path: string): Parameter[] {
  return [...new URLSearchParams(splitPath(path)[1])].map(([key, value]) => ({ key, value }));
}

export function segmentsOf(path: string): string[] {
  return withoutIndexFile(splitPath(path)[0]).split('/').filter(Boolean).map(decodePath);
}

function isRouting({ key, value }: Parameter): boolean {
  return ROUTING_KEY.test(key) && /^\p{L}/u.test(value);
}

/** The parameters that pick content, and not a program, an order or a page of a list. */
function selectorsOf(path: string): Parameter[] {
  return parametersOf(path).filter((parameter) => !isRouting(parameter) && !DISPLAY_KEY.test(parameter.key));
}

/** A month or a day, of which there is no end. */
export function isCalendar(path: string): boolean {
  if (DATE_AT_END.test(splitPath(path)[0])) return true;
  return parametersOf(path).some(({ key, value }) => DATE_KEY.test(key) || DATE_VALUE.test(value));
}

/** A list under several filters at once. */
export function isCombination(path: string): boolean {
  const filters = selectorsOf(path).filter(({ key }) => !ITEM_KEY.test(key));
  return filters.length > 1 || filters.some(({ value }) => /[,|]/.test(value));
}

/** Learns from the URLs of a site where it has lists of items. */
export class UrlShapes {
  /** The names that were seen below each shape, up to one more than is allowed. */
  private readonly names = new Map<string, Set<string>>();
  /** For each parameter of a shape, some of the others that it came with. It lists itself once it came alone. */
  private readonly partners = new Map<string, Set<string>>();

  /** Level by level, since the names below two items count together. */
  learn(paths: string[]): void {
    let open = paths.map((path) => ({ path, rest: segmentsOf(path).reverse(), shape: '' }));
    while (open.length > 0) {
      for (const { path, rest, shape } of open) {
        if (rest.length === 0) this.learnParameters(shape, path);
        else if (!isScriptName(rest.at(-1)!)) note(this.names, shape, rest.at(-1)!);
      }
      open = open.filter(({ rest }) => rest.length > 0);
      for (const entry of open) entry.shape = this.step(entry.shape, entry.rest.pop()!);
    }
  }

  of(path: string): string {
    const shape = segmentsOf(path).reduce((above, segment) => this.step(above, segment), '');
    const routes = parametersOf(path).filter(isRouting);
    const keys = [...groupBy(selectorsOf(path), ({ key }) => key).keys()].filter((key) => !this.isFacet(shape, key));
    const item = keys.length > 1 ? keys.find((key) => ITEM_KEY.test(key)) : undefined;
    const picks = keys.length > 1 ? [...(item ? [`${item}=*`] : []), '*'] : keys.map((key) => `${key}=*`);
    const query = [...routes.map(({ key, value }) => `${key}=${value}`).sort(), ...picks].join('&');
    return (shape || '/') + (query && `?${query}`);
  }

  private step(above: string, segment: string): string {
    if (isScriptName(segment)) return `${above}/${segment}`;
    const isItem = (this.names.get(above)?.size ?? 0) > (above === '' ? MAX_TOP_NAMES : MAX_NAMES);
    return `${above}/${isItem || NUMBERED.test(withoutPageEnding(segment)) ? '*' : segment.replace(/\d+/g, '*')}`;
  }

  private learnParameters(shape: string, path: string): void {
    const keys = [...new Set(selectorsOf(path).map(({ key }) => key))];
    for (const key of keys) {
      const others = keys.length === 1 ? keys : keys.filter((other) => other !== key);
      for (const other of others.slice(0, MAX_NAMES)) note(this.partners, `${shape}?${key}`, other);
    }
  }

  /** Filters come alone, and together with each other. */
  private isFacet(shape: string, key: string): boolean {
    const comesAlone = (name: string): boolean =>
      !ITEM_KEY.test(name) && this.partners.get(`${shape}?${name}`)?.has(name) === true;
    return comesAlone(key) && [...this.partners.get(`${shape}?${key}`)!].filter(comesAlone).length > 1;
  }
}

function note(sets: Map<string, Set<string>>, place: string, name: string): void {
  const set = sets.get(place) ?? new Set();
  if (set.size <= MAX_TOP_NAMES) sets.set(place, set.add(name));
}
