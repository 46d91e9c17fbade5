export { RenderLoopError, type ErrorCode } from './errors.js';
