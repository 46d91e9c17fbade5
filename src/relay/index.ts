export { relayHandler, type RelayHandler } from './fetch-handler.js';
export { relayMiddleware, type RelayMiddleware } from './node-middleware.js';
export { DEFAULT_RELAY_PORT, RELAY_ROUTE } from './protocol.js';
export {
  requestHtml,
  requestScreenshot,
  type RelayHtml,
  type RelayScreenshot,
  type RequestOptions,
} from './request.js';
export type { RelayOptions } from './settings.js';
export { startRelay, type RunningRelay, type StartRelayOptions } from './standalone.js';
