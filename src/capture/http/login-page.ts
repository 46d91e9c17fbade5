import { select } from '../../page/tree/select.js';
import { type Element, attributeOf, closest, walk } from '../../page/tree/tree.js';

/** Whoever asks for such a URL means the form. */
const ABOUT_LOGIN = /log[-_]?[io]n|sign[-_]?(?:in|on|up)|register|password|\bauth\b|\bsessions?\/new/i;
/** With more text than this, it is a page that has a login box somewhere. */
const MAX_TEXT = 1500;

function isUnseen(element: Element): boolean {
  return /^(?:head|script|style|template|noscript|select)$/.test(element.name) || isClosed(element);
}

function isClosed(element: Element): boolean {
  if (element.name === 'dialog') return attributeOf(element, 'open') === undefined;
  return attributeOf(element, 'hidden') !== undefined || attributeOf(element, 'aria-hidden') === 'true';
}

function textLength(document: Element): number {
  let length = 0;
  walk(document, (node) => {
    if (node.kind === 'text') length += node.value.trim().length;
    return node.kind === 'element' && isUnseen(node) ? 'skip' : undefined;
  });
  return length;
}

/** Whether a page is little more than a login form, though its URL asks for something else. */
export function isLoginForm(document: Element, url: string): boolean {
  if (ABOUT_LOGIN.test(url.replace(/^\w+:\/\/[^/]*/, ''))) return false;
  // A form with two of them sets a password.
  const [field, ...others] = select(document, 'input[type="password" i]').filter((one) => !closest(one, isUnseen));
  if (!field || others.length > 0 || attributeOf(field, 'autocomplete') === 'new-password') return false;
  return textLength(document) <= MAX_TEXT;
}
