/** `render-loop/relay` */
export { relayHandler, type RelayHandler } from '../relay/fetch-handler.js';
export { relayMiddleware, type RelayMiddleware } from '../relay/node-middleware.js';
export { DEFAULT_RELAY_PORT, RELAY_ROUTE } from '../relay/protocol.js';
export type { RelayHtml, RelayScreenshot, RequestOptions } from '../relay/request.js';
export type { RelayOptions } from '../relay/settings.js';
export { startRelay, type RunningRelay, type StartRelayOptions } from '../relay/standalone.js';
export { requestHtml, requestScreenshot } from './tab.js';
