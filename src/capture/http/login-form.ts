import { words } from '../../page/tree/tag-traits.js';
import { parseLoose } from '../../page/parse/parse-loose.js';
import { DEFAULT_MAX_DEPTH } from '../../page/tree/rules.js';
import { select } from '../../page/tree/select.js';
import { type Element, attributeOf, closest, findAll, rawText } from '../../page/tree/tree.js';

const CONTROLS = words('input select textarea button');

export interface LoginForm {
  action: string;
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
  return /^(?:button|reset|file|image)$/.test(typeOf(control)) ? undefined : (value ?? '');
}

function readForm(form: Element): LoginForm {
  const controls = findAll(
    form,
    (element) => CONTROLS.has(element.name) && attributeOf(element, 'disabled') === undefined,
  );
  // Pressing Enter sends the first submit button, and no other.
  const pressed = controls.find((control) => typeOf(control) === 'submit');
  const defaults = controls.flatMap((control): [string, string][] => {
    const name = attributeOf(control, 'name');
    const value = defaultValue(control);
    return name && value !== undefined && (typeOf(control) !== 'submit' || control === pressed) ? [[name, value]] : [];
  });
  const names = controls.flatMap((control) => attributeOf(control, 'name') ?? []);
  return { action: attributeOf(form, 'action') ?? '', method: attributeOf(form, 'method') ?? 'GET', names, defaults };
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
  const [best] = forms.map(readForm).sort((a, b) => shared(b) - shared(a));
  return best && (selector || shared(best) > 0) ? best : undefined;
}
