export { calibrate } from './diff/calibrate.js';
export type { Change } from './diff/change.js';
export { type Comparison, compare } from './diff/compare.js';
export { type ScopeResult, checkScope } from './diff/scope.js';
export { RenderLoopError, type ErrorCode } from './errors.js';
export type { DomNode, Page, PageBody } from './page/input.js';
export type { Limits, Rules } from './page/rules.js';
export { normalize } from './page/view.js';
