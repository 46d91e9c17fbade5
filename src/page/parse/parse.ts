import { asDocument } from '../tree/fragment.js';
import { checkHeap, heapFor } from '../tree/memory.js';
import { DEFAULT_MAX_DEPTH, type Limits, type Rules } from '../tree/rules.js';
import { type Element, append, findAll, rawText } from '../tree/tree.js';
import { type XmlSyntax, asXmlDocument } from '../tree/xml.js';
import { isXmlType } from './content-type.js';
import { DOM_MARK, SCOPE_MARK } from './dom-mark.js';
import { splitGolden } from './golden-header.js';
import { parseLoose } from './parse-loose.js';
import { parseServed } from './parse-served.js';
import { parseWritten } from './parse-written.js';
import { parseXml } from './parse-xml.js';
import { mayBeStreamed, placeStreamedSegments } from './streamed.js';

/** A page as parsed, before any mask. For a golden, `recorded` holds the rules that it has been through. */
export interface ParsedPage {
  document: Element;
  recorded: Rules | null;
  /** Absent for HTML. */
  syntax?: XmlSyntax;
  /** The format version of a golden. */
  version?: number;
  /** The text of a golden, below its first line. */
  text?: string;
  /** About how many bytes it takes, if it is large. */
  heap?: number;
  /** Segments that came later were moved into their places. */
  isStreamed?: boolean;
  /** The elements that a test gave as a scope, each with its mark. */
  marked?: [Element, string][];
}

const fallbacksIn = (root: Element): Element[] => findAll(root, ({ traits }) => traits.holdsFallback);
const MAX_FALLBACK_NESTING = 3;

/** A browser leaves fallback content as one text. Read as markup, it gets masks and ignores indentation. */
function parseFallbacks(fallbacks: Element[], maxDepth: number, nesting = 1): void {
  for (const fallback of fallbacks) {
    if (fallback.children.length === 0) continue;
    const markup = rawText(fallback);
    fallback.children = [];
    for (const node of parseLoose(markup, maxDepth).children) append(fallback, node);
    if (nesting < MAX_FALLBACK_NESTING) parseFallbacks(fallbacksIn(fallback), maxDepth, nesting + 1);
  }
}

function documentOf({ children }: Element, syntax?: XmlSyntax): Element {
  return syntax === 'xml' ? asXmlDocument(children) : asDocument(children);
}

function takeMarks(document: Element): [Element, string][] {
  return findAll(document).flatMap((element) => {
    const marks = element.attributes.filter(({ name }) => name.startsWith(SCOPE_MARK));
    if (marks.length > 0) element.attributes = element.attributes.filter((attribute) => !marks.includes(attribute));
    return marks.map(({ name }): [Element, string] => [element, name]);
  });
}

function parseByKind(markup: string, maxDepth: number, contentType?: string): ParsedPage {
  const golden = splitGolden(markup);
  if (golden) {
    const { text, rules, syntax, version } = golden;
    return {
      document: documentOf(parseWritten(text, maxDepth, syntax ?? 'html'), syntax),
      recorded: rules,
      syntax,
      version,
      text,
    };
  }
  if (markup.startsWith(DOM_MARK)) {
    const document = documentOf(parseWritten(markup.slice(DOM_MARK.length), maxDepth, 'dom'));
    return { document, recorded: null, marked: markup.includes(SCOPE_MARK) ? takeMarks(document) : undefined };
  }
  if (isXmlType(contentType)) {
    const { document, syntax } = parseXml(markup, maxDepth);
    return { document: documentOf(document, syntax), recorded: null, syntax };
  }
  const served = parseServed(markup, maxDepth);
  // Bare rows are meant for a table that the page inserts them into, so nothing of them may be lost.
  const bareRows = served.droppedTablePart && !/<(?:!doctype|html|body)[\s>]/i.test(markup);
  const document = bareRows ? asDocument(parseLoose(markup, maxDepth).children) : served.document;
  parseFallbacks(bareRows ? fallbacksIn(document) : served.fallbacks, maxDepth);
  return { document, recorded: null };
}

/** Reads goldens and serialized DOM as written, and anything else as a browser would under that content type. */
export function parseAsSent(
  markup: string,
  { maxDepth = DEFAULT_MAX_DEPTH }: Limits = {},
  contentType?: string,
): ParsedPage {
  const heap = heapFor(markup);
  checkHeap(heap, 'Reading this page');
  return { ...parseByKind(markup, maxDepth, contentType), heap };
}

/** A page as a browser has it once all of it has arrived. */
export function parsePage(markup: string, limits?: Limits, contentType?: string): ParsedPage {
  const page = parseAsSent(markup, limits, contentType);
  const isStreamed = !page.recorded && mayBeStreamed(markup) && placeStreamedSegments(page.document);
  return isStreamed ? { ...page, isStreamed } : page;
}
