export { connectRelay } from './connect.js';
export type { Capture, Captured, ClientOptions } from './options.js';
