import { domMarkup } from '../../capture/in-page/dom-markup.js';
import { DOM_MARK } from '../../page/parse/dom-mark.js';
import { HELPER_FRAME } from './clone-repairs.js';
import { pageState } from './page-state.js';

/** The page's markup without what the client added. That is cut from the text, since a framework may own the tree. */
export function liveHtml(): string {
  const added = [...pageState().scripts, ...document.querySelectorAll(HELPER_FRAME)];
  let markup = domMarkup();
  for (const element of added) markup = markup.replaceAll(domMarkup(element).slice(DOM_MARK.length), '');
  return markup;
}
