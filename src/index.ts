export { calibrate } from './diff/calibrate.js';
export type { Change } from './diff/change.js';
export { type Comparison, compare } from './diff/compare.js';
export { type ScopeResult, checkScope } from './diff/scope.js';
export { RenderLoopError, type ErrorCode } from './errors.js';
export {
  type Box,
  type ImageComparison,
  type ImageInput,
  type ImageInspection,
  type ImageOptions,
  compareImages,
  inspectImages,
} from './image/compare-images.js';
export { type CaptureOptions, type Recheck, type RecheckOptions, capture, recheck } from './io/capture-loop.js';
export { type CaptureSource, type PageRequest, httpSource, pushedSource } from './io/capture-source.js';
export type { HttpOptions } from './io/http.js';
export { freezePage } from './io/remote-page.js';
export type { Snapshot } from './io/snapshot-file.js';
export { SnapshotStore } from './io/snapshot-store.js';
export type { DomNode, Page, PageBody } from './page/input.js';
export type { Limits, Rules } from './page/rules.js';
export { normalize } from './page/view.js';
