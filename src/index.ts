export { RenderLoopError, type ErrorCode } from './errors.js';
export {
  compareImages,
  type Box,
  type ImageComparison,
  type ImageInput,
  type ImageOptions,
} from './image/compare-images.js';
