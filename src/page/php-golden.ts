/** Reads a golden of RenderLoop (PHP), and a page, in a way that evens out what that tool's serializer does. */
import { asDocument } from './fragment.js';
import { parseLoose } from './parse-written.js';
import { DEFAULT_MAX_DEPTH, type Rules, mergeRules } from './rules.js';
import { type Attribute, type Element, append, childElements, findAll } from './tree.js';
import { type View, viewOfParsed } from './view.js';

/** The fields that the PHP tool deletes whole by default. */
const DELETED =
  'input[name=csrf_token], input[name=_token], input[name=__RequestVerificationToken], meta[name=csrf-token]';
const ADDED_DOCTYPE = '"-//W3C//DTD HTML 4.0 Transitional//EN" "http://www.w3.org/TR/REC-html40/loose.dtd"';
const POSITIONAL = /:(?:nth|first|last|only|has|empty)|[+~]/;
const TABLE_LEVELS = new Map(Object.entries({ thead: 1, tbody: 1, tfoot: 1, tr: 2, td: 3, th: 3 }));

/** libxml percent-encodes these in URLs. */
function encodeLikeLibxml(element: Element): void {
  for (const attribute of element.attributes) {
    if (!/^(?:href|src|action)$/.test(attribute.name) && !(element.name === 'a' && attribute.name === 'name')) continue;
    attribute.value = attribute.value
      .trimStart()
      .toWellFormed()
      .replace(/[^!-~]+|[[\]{}|"<>\\^`]/g, encodeURIComponent);
  }
}

/** A table part ends any open one at its level or below, which the loose parser misses: `<td>a<th>b` is two cells. */
function endOpenTableParts(element: Element): void {
  const level = TABLE_LEVELS.get(element.name) ?? Infinity;
  for (let open = element.parent; open?.parent && (TABLE_LEVELS.get(open.name) ?? 0) >= level; open = element.parent) {
    const above = open.parent;
    const moved = open.children.splice(open.children.indexOf(element));
    const later = above.children.splice(above.children.lastIndexOf(open) + 1);
    for (const node of [...moved, ...later]) append(above, node);
  }
}

/** libxml adds html, head and body where it likes, so they are taken out and put back by one rule. */
function read(markup: string, maxDepth: number): Element {
  const frame = new Map<string, Attribute[]>();
  const loose = parseLoose(markup, maxDepth, (name, attributes, implied) => {
    if (!/^(?:html|head|body)$/.test(name)) return implied && name === 'p';
    frame.set(name, [...(frame.get(name) ?? []), ...attributes]);
    return true;
  });
  const document = asDocument(
    loose.children.filter((node) => node.kind !== 'doctype' || !node.value.includes(ADDED_DOCTYPE)),
  );
  const html = childElements(document)[0]!;
  for (const part of [html, ...childElements(html)]) part.attributes = frame.get(part.name) ?? [];
  for (const element of findAll(document)) {
    endOpenTableParts(element);
    encodeLikeLibxml(element);
  }
  return document;
}

export function phpViews(golden: string, markup: string, given: Rules): [View, View] {
  const rules = mergeRules(given, { mask: [DELETED] });
  const maxDepth = rules.limits?.maxDepth ?? DEFAULT_MAX_DEPTH;
  // It has no first line to say what it went through. Only a mask that counts positions can do harm a second time.
  const mask = rules.mask.filter((selector) => !selector.includes('::') && POSITIONAL.test(selector));
  const recorded = { mask, root: /<html[\s>]/i.test(golden) ? undefined : rules.root };
  return [
    viewOfParsed({ document: read(golden, maxDepth), recorded }, rules),
    viewOfParsed({ document: read(markup, maxDepth), recorded: null }, rules),
  ];
}
