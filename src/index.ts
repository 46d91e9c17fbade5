export {
  type CaptureOptions,
  type Recheck,
  type RecheckOptions,
  SnapshotStore,
  capture,
  recheck,
} from './api/capture-loop.js';
export {
  type CalibrateOptions,
  type Comparison,
  type ScopeResult,
  calibrate,
  checkScope,
  compare,
  normalize,
} from './api/engine.js';
export {
  type CaptureSource,
  type FreezeOptions,
  type FrozenPage,
  freezePage,
  httpSource,
  pushedSource,
} from './api/sources.js';
export { type StyleComparison, compareStyles } from './api/styles.js';
export { RenderLoopError, type ErrorCode } from './base/errors.js';
export type { HttpOptions } from './capture/http/client.js';
export type { DomNode, Page, PageBody } from './capture/page-at-hand.js';
export type { PageRequest } from './capture/page-request.js';
export type { Change } from './diff/match/change.js';
export {
  type Box,
  type ImageComparison,
  type ImageInput,
  type ImageInspection,
  type ImageOptions,
  compareImages,
  inspectImages,
} from './image/compare-images.js';
export type { Limits, Rules } from './page/tree/rules.js';
export type { Snapshot } from './store/snapshots/snapshot-file.js';
export type { StyleCause } from './style/causes.js';
export type { StyleRule } from './style/declarations.js';
