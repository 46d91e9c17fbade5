export { RenderLoopError, type ErrorCode } from './errors.js';
export {
  compareImages,
  inspectImages,
  type Box,
  type ImageComparison,
  type ImageInput,
  type ImageInspection,
  type ImageOptions,
} from './image/compare-images.js';
