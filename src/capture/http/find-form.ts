import { groupBy } from '../../base/group-by.js';
import { words } from '../../page/tree/tag-traits.js';
import { parseLoose } from '../../page/parse/parse-loose.js';
import { DEFAULT_MAX_DEPTH } from '../../page/tree/rules.js';
import { select } from '../../page/tree/select.js';
import { isDisabled } from '../../page/tree/states.js';
import { type Element, attributeOf, closest, findAll, rawText } from '../../page/tree/tree.js';

const CONTROLS = words('input select textarea button');

export interface Form {
  action: string;
  /** The `<base href>` of its page, or ''. */
  base: string;
  method: string;
  isMultipart: boolean;
  /** The encodings that its `accept-charset` names. */
  charsets: string[];
  /** The names of all its controls. */
  names: string[];
  /** The names of its submit buttons. */
  buttons: string[];
  /** What a checkbox sends when it is ticked, and the hidden fields that have its name. */
  checkboxes: Map<string, { value: string; hidden: string[] }>;
  /** What a browser would send if nothing were typed. */
  defaults: [name: string, value: string][];
}

function typeOf(control: Element): string {
  return attributeOf(control, 'type')?.toLowerCase() ?? (control.name === 'button' ? 'submit' : 'text');
}

function chosenOptions(list: Element): Element[] {
  const options = findAll(list, ({ name }) => name === 'option');
  const selected = options.filter((option) => attributeOf(option, 'selected') !== undefined);
  return attributeOf(list, 'multiple') === undefined ? [...selected, ...options].slice(0, 1) : selected;
}

function defaultValues(control: Element): string[] {
  const value = attributeOf(control, 'value');
  // The line break after the start tag is no part of the text.
  if (control.name === 'textarea') return [rawText(control).replace(/^\r?\n/, '')];
  if (control.name === 'select')
    return chosenOptions(control).map((option) => attributeOf(option, 'value') ?? rawText(option).trim());
  if (/^(?:checkbox|radio)$/.test(typeOf(control)))
    return attributeOf(control, 'checked') === undefined ? [] : [value ?? 'on'];
  return /^(?:button|reset|file)$/.test(typeOf(control)) ? [] : [value ?? ''];
}

/** A control belongs to the form that its `form` attribute names, wherever it stands, or else to the one around it. */
function controlsOf(form: Element, document: Element): Element[] {
  const id = attributeOf(form, 'id');
  const belongs = (control: Element): boolean => {
    const named = attributeOf(control, 'form');
    return named === undefined ? closest(control, (ancestor) => ancestor === form) !== null : named === id;
  };
  return findAll(document, (element) => CONTROLS.has(element.name) && belongs(element) && !isDisabled(element));
}

function isSubmitButton(control: Element): boolean {
  return /^(?:submit|image)$/.test(typeOf(control));
}

function entriesOf(control: Element): [string, string][] {
  const name = attributeOf(control, 'name');
  // An image button sends where it was clicked.
  if (typeOf(control) === 'image') return ['x', 'y'].map((axis) => [name ? `${name}.${axis}` : axis, '0']);
  return name ? defaultValues(control).map((value) => [name, value]) : [];
}

function checkboxesOf(controls: Element[]): Form['checkboxes'] {
  const boxes: Form['checkboxes'] = new Map();
  for (const [name, alike] of groupBy(controls, (control) => attributeOf(control, 'name') ?? '')) {
    const box = alike.find((control) => typeOf(control) === 'checkbox');
    const hidden = alike.filter((control) => typeOf(control) === 'hidden').flatMap(defaultValues);
    if (box) boxes.set(name, { value: attributeOf(box, 'value') ?? 'on', hidden });
  }
  return boxes;
}

function readForm(form: Element, document: Element): Form {
  const controls = controlsOf(form, document);
  // Pressing Enter sends the first submit button, and no other.
  const pressed = controls.find(isSubmitButton);
  const setting = (name: string): string | undefined =>
    (pressed && attributeOf(pressed, `form${name}`)) ?? attributeOf(form, name);
  const [base] = select(document, 'base[href]');
  return {
    action: setting('action')?.trim() ?? '',
    base: (base && attributeOf(base, 'href')) ?? '',
    method: setting('method') ?? 'GET',
    isMultipart: setting('enctype')?.toLowerCase() === 'multipart/form-data',
    charsets: attributeOf(form, 'accept-charset')?.split(/[\s,]+/) ?? [],
    buttons: controls.filter(isSubmitButton).flatMap((control) => attributeOf(control, 'name') ?? []),
    checkboxes: checkboxesOf(controls),
    names: controls.flatMap((control) => attributeOf(control, 'name') ?? []),
    defaults: controls.filter((control) => control === pressed || !isSubmitButton(control)).flatMap(entriesOf),
  };
}

/** Where a form is sent. One with no action goes to its own page, whatever the base. Undefined for what is no URL. */
export function actionUrl({ action, base }: Form, pageUrl: string): URL | undefined {
  const from = action !== '' && URL.canParse(base, pageUrl) ? new URL(base, pageUrl).href : pageUrl;
  return URL.canParse(action, from) ? new URL(action, from) : undefined;
}

export function sameControls(a: Form, b: Form): boolean {
  return a.names.every((name) => b.names.includes(name)) && b.names.every((name) => a.names.includes(name));
}

/** The form that `selector` names, or else the one that has the most of these fields. */
export function findForm(markup: string, fields: string[], selector?: string): Form | undefined {
  // Read loosely: a browser's tree takes the fields out of a form that stands inside a table.
  const document = parseLoose(markup, DEFAULT_MAX_DEPTH);
  const forms = select(document, selector ?? 'form').flatMap(
    (element) => closest(element, ({ name }) => name === 'form') ?? select(element, 'form'),
  );
  const shared = (form: Form): number => fields.filter((field) => form.names.includes(field)).length;
  const [best] = forms.map((form) => readForm(form, document)).sort((a, b) => shared(b) - shared(a));
  return best && (selector || shared(best) > 0) ? best : undefined;
}
