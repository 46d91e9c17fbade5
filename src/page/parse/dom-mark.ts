/** Opens markup that came from a DOM, which is read as written: a script can build trees that no parser would. */
export const DOM_MARK = '<!-- render-loop dom -->';

/** Starts the name of an attribute that points out an element of such markup, and is no part of the page. */
export const SCOPE_MARK = 'data-render-loop-scope-';

export function scopeMark(index: number): string {
  return `${SCOPE_MARK}${index}`;
}
