import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { RenderLoopError, codeOf, messageOf } from '../base/errors.js';
import { createBroker } from './broker.js';
import { createMiddleware } from './node-middleware.js';
import { QUERY, RELAY_ROUTE } from './protocol.js';
import { type RelayOptions, readPort, readSettings } from './settings.js';

const LOOPBACK = '127.0.0.1';

export interface StartRelayOptions extends RelayOptions {
  /** Default: `DEFAULT_RELAY_PORT`. 0 picks a free port. */
  port?: number;
}

export interface RunningRelay {
  /** The origin, such as `http://127.0.0.1:7357`. */
  url: string;
  /** The tag that connects a page to this relay. */
  scriptTag: string;
  close(): Promise<void>;
}

/**
 * Runs the relay by itself on loopback, for apps that are not served by Node.
 *
 * @example
 * const { scriptTag, close } = await startRelay({ port: 0 });
 */
export async function startRelay(options: StartRelayOptions = {}): Promise<RunningRelay> {
  const port = readPort(options);
  const middleware = createMiddleware(createBroker(), readSettings(options));
  const server = createServer(middleware);
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use, perhaps by another relay' : messageOf(error);
    throw new RenderLoopError(
      'RELAY',
      `The relay cannot listen on port ${port}: ${cause}. Choose another with --port.`,
    );
  }
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return {
    url,
    scriptTag: `<script src="${url}${RELAY_ROUTE}?${QUERY.client}" crossorigin></script>`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      middleware.close();
      // Lets the waiting caller's answer go out before its connection is cut.
      await setImmediate();
      server.closeAllConnections();
      await closed;
    },
  };
}
