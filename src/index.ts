export { calibrate } from './diff/calibrate/calibrate.js';
export type { Change } from './diff/match/change.js';
export { type Comparison, compare } from './diff/describe/explain.js';
export { type ScopeResult, checkScope } from './diff/scope/scope.js';
export { RenderLoopError, type ErrorCode } from './base/errors.js';
export {
  type Box,
  type ImageComparison,
  type ImageInput,
  type ImageInspection,
  type ImageOptions,
  compareImages,
  inspectImages,
} from './image/compare-images.js';
export { type CaptureOptions, type Recheck, type RecheckOptions, capture, recheck } from './api/capture-loop.js';
export { type CaptureSource, type PageRequest, httpSource, pushedSource } from './capture/capture-source.js';
export type { HttpOptions } from './capture/http/client.js';
export { freezePage } from './capture/remote-page.js';
export type { Snapshot } from './store/snapshots/snapshot-file.js';
export { SnapshotStore } from './store/snapshots/snapshot-store.js';
export type { DomNode, Page, PageBody } from './page/input.js';
export type { Limits, Rules } from './page/tree/rules.js';
export { normalize } from './page/view.js';
