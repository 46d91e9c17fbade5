import { words } from '../../page/tree/tag-traits.js';
import { parseLoose } from '../../page/parse/parse-loose.js';
import { DEFAULT_MAX_DEPTH } from '../../page/tree/rules.js';
import { select } from '../../page/tree/select.js';
import { isDisabled } from '../../page/tree/states.js';
import { type Element, attributeOf, closest, findAll, rawText } from '../../page/tree/tree.js';

const CONTROLS = words('input select textarea button');

export interface LoginForm {
  action: string;
  /** The `<base href>` of its page, or ''. */
  base: string;
  method: string;
  /** The names of all its controls. */
  names: string[];
  /** What a browser would send if nothing were typed. */
  defaults: [name: string, value: string][];
}

function typeOf(control: Element): string {
  return attributeOf(control, 'type')?.toLowerCase() ?? (control.name === 'button' ? 'submit' : 'text');
}

function defaultValue(control: Element): string | undefined {
  const value = attributeOf(control, 'value');
  if (control.name === 'textarea') return rawText(control);
  if (control.name === 'select') {
    const options = findAll(control, ({ name }) => name === 'option');
    const chosen = options.find((option) => attributeOf(option, 'selected') !== undefined) ?? options[0];
    return chosen && (attributeOf(chosen, 'value') ?? rawText(chosen).trim());
  }
  if (/^(?:checkbox|radio)$/.test(typeOf(control)))
    return attributeOf(control, 'checked') === undefined ? undefined : (value ?? 'on');
  return /^(?:button|reset|file)$/.test(typeOf(control)) ? undefined : (value ?? '');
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
  const value = defaultValue(control);
  return name && value !== undefined ? [[name, value]] : [];
}

function readForm(form: Element, document: Element): LoginForm {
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
    names: controls.flatMap((control) => attributeOf(control, 'name') ?? []),
    defaults: controls.filter((control) => control === pressed || !isSubmitButton(control)).flatMap(entriesOf),
  };
}

/** Where a form is sent. One with no action goes to its own page, whatever the base. Undefined for what is no URL. */
export function actionUrl({ action, base }: LoginForm, pageUrl: string): URL | undefined {
  const from = action !== '' && URL.canParse(base, pageUrl) ? new URL(base, pageUrl).href : pageUrl;
  return URL.canParse(action, from) ? new URL(action, from) : undefined;
}

export function sameControls(a: LoginForm, b: LoginForm): boolean {
  return a.names.every((name) => b.names.includes(name)) && b.names.every((name) => a.names.includes(name));
}

/** The form that `selector` names, or else the one that has the most of these fields. */
export function findLoginForm(markup: string, fields: string[], selector?: string): LoginForm | undefined {
  // Read loosely: a browser's tree takes the fields out of a form that stands inside a table.
  const document = parseLoose(markup, DEFAULT_MAX_DEPTH);
  const forms = select(document, selector ?? 'form').flatMap(
    (element) => closest(element, ({ name }) => name === 'form') ?? select(element, 'form'),
  );
  const shared = (form: LoginForm): number => fields.filter((field) => form.names.includes(field)).length;
  const [best] = forms.map((form) => readForm(form, document)).sort((a, b) => shared(b) - shared(a));
  return best && (selector || shared(best) > 0) ? best : undefined;
}
