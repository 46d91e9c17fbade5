import { type RelayMiddleware, relayMiddleware } from './node-middleware.js';
import { QUERY, RELAY_ROUTE } from './protocol.js';
import { type RelayOptions, isProduction, readSettings } from './settings.js';

export interface RelayPluginOptions extends RelayOptions {
  /** False leaves it to the app to call `connectRelay`. Default: true. */
  inject?: boolean;
  /** The element to capture when a request names none. Default: the whole page. */
  selector?: string;
  /** A selector that must match before anything is captured. */
  waitFor?: string;
}

/** As much of Vite's `Plugin` as is used, so that these types need no Vite. */
export interface RelayPlugin {
  name: string;
  apply: 'serve';
  configureServer(server: { config: { root: string }; middlewares: { use(handler: RelayMiddleware): unknown } }): void;
  transformIndexHtml(): { tag: string; attrs: Record<string, string>; injectTo: 'head-prepend' }[];
}

/**
 * Adds the relay to Vite's dev server and its client to each page. A build gets neither.
 * A relative `dir` starts from Vite's root.
 *
 * @example
 * export default defineConfig({ plugins: [relayPlugin()] });
 */
export function relayPlugin(options: RelayPluginOptions = {}): RelayPlugin {
  const { inject = true, selector, waitFor } = options;
  const attrs: Record<string, string> = { src: `${RELAY_ROUTE}?${QUERY.client}` };
  if (selector !== undefined) attrs['data-selector'] = selector;
  if (waitFor !== undefined) attrs['data-wait-for'] = waitFor;
  return {
    name: 'render-loop:relay',
    apply: 'serve',
    configureServer(server) {
      const { dir, allowHosts, timeout } = readSettings(options, server.config.root);
      server.middlewares.use(relayMiddleware({ dir, allowHosts, timeout }));
    },
    transformIndexHtml: () => (inject && !isProduction() ? [{ tag: 'script', attrs, injectTo: 'head-prepend' }] : []),
  };
}

export default relayPlugin;
