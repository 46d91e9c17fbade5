/** Reads a golden of RenderLoop (PHP), and a page, in a way that evens out what that tool's serializer does. */
import { parseLoose } from '../parse/parse-loose.js';
import { asDocument } from '../tree/fragment.js';
import { DEFAULT_MAX_DEPTH, type Rules, mergeRules } from '../tree/rules.js';
import { type Attribute, type Element, childElements, findAll } from '../tree/tree.js';
import { type View, viewOfParsed } from '../view/view.js';

/** The fields that the PHP tool deletes whole by default. */
const DELETED =
  'input[name=csrf_token], input[name=_token], input[name=__RequestVerificationToken], meta[name=csrf-token]';
const ADDED_DOCTYPE = '"-//W3C//DTD HTML 4.0 Transitional//EN" "http://www.w3.org/TR/REC-html40/loose.dtd"';
const POSITIONAL = /:(?:nth|first|last|only|has|empty)|[+~]/;

/** libxml percent-encodes these in URLs. */
function encodeLikeLibxml(element: Element): void {
  element.attributes = element.attributes.map(({ name, value }) => {
    const holdsUrl = /^(?:href|src|action)$/.test(name) || (element.name === 'a' && name === 'name');
    if (!holdsUrl) return { name, value };
    const trimmed = value.trimStart().toWellFormed();
    return { name, value: trimmed.replace(/[^!-~]+|[[\]{}|"<>\\^`]/g, encodeURIComponent) };
  });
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
  findAll(document).forEach(encodeLikeLibxml);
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
