/** The canonical form of format version 1. Goldens depend on every quirk here, so it never changes. */
import { canonicalClasses, inCanonicalOrder } from '../masks/attribute-order.js';
import { onOneLine } from '../masks/attribute-values.js';
import type { BuiltInMasks, CanonicalForm } from '../masks/canonical-form.js';
import { declaredWhiteSpace, flowByDefault } from '../tree/elements.js';
import { words } from '../tree/tag-traits.js';
import { type Attribute, type Element, findAll, withValue } from '../tree/tree.js';
import { holdsGeneratedId, renumberIds, renumberTree } from './v1-generated-ids.js';
import { hideBuiltIn, hideLoopbackPort, isDebugBar } from './v1-masks.js';
import { hideTokenCopies } from './v1-token-copies.js';
import { TOKEN } from './v1-tokens.js';

const BOOLEAN = words(`allowfullscreen async autofocus autoplay checked compact controls declare default defer disabled
  formnovalidate hidden inert ismap itemscope loop multiple muted nohref nomodule noresize noshade novalidate nowrap
  open playsinline readonly required reversed selected`);
const REFLOWED = words('style srcset imagesrcset sizes media d points transform viewBox rel accept allow');

function valueInV1({ name, value }: Attribute, element: Element): string {
  if (value === '' || element.namespace === 'xml') return value;
  if (name === 'class') return canonicalClasses(value);
  if (BOOLEAN.has(name)) {
    const meaningful = value === 'until-found' || (element.name.includes('-') && value !== name);
    return meaningful ? value : '';
  }
  const text = value.replace(/\r\n?/g, '\n');
  return REFLOWED.has(name) ? onOneLine(text).trim() : text;
}

function builtInMasksOfV1(): BuiltInMasks {
  const tokens = new Set<string>();
  const noteToken = (token: string): string => {
    tokens.add(token);
    return TOKEN;
  };
  return {
    omits: isDebugBar,
    attributes: (element) => element.attributes.map((attribute) => hideBuiltIn(attribute, element, noteToken)),
    text: hideLoopbackPort,
    finish(document) {
      hideTokenCopies(document, tokens);
      renumberIds(findAll(document, ({ attributes }) => attributes.some(holdsGeneratedId)));
    },
  };
}

export const V1_FORM: CanonicalForm = {
  layout: { flowOf: flowByDefault, ownWhiteSpace: declaredWhiteSpace },
  states: {},
  builtInMasks: builtInMasksOfV1,
  renumber: renumberTree,
  // Version 1 did not tell a modal dialog from another.
  attributes: (attributes, element) =>
    inCanonicalOrder(
      attributes
        .filter(({ name }) => name !== 'modal-open' || element.name !== 'dialog')
        .map((attribute) => withValue(attribute, valueInV1(attribute, element))),
    ),
};
