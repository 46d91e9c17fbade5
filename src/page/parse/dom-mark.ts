/** Opens markup that came from a DOM, which is read as written: a script can build trees that no parser would. */
export const DOM_MARK = '<!-- render-loop dom -->';
