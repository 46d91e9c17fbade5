import { type RelayHtml, type RelayScreenshot, type RequestOptions, tabPage, tabScreenshot } from '../relay/request.js';
import { callerContext } from './process-context.js';

/**
 * A screenshot from the tab that is open. `relayUrl` is an origin or the full route.
 * @example await expect(await requestScreenshot('http://localhost:5173')).toMatchGoldenScreenshot();
 */
export function requestScreenshot(relayUrl: string, options: RequestOptions = {}): Promise<RelayScreenshot> {
  return tabScreenshot(callerContext(), { ...options, relay: relayUrl });
}

/**
 * The live HTML of the tab that is open. `relayUrl` is an origin or the full route.
 * @example expect(await requestHtml('http://localhost:5173', { reload: true })).toMatchGolden();
 */
export async function requestHtml(relayUrl: string, options: RequestOptions = {}): Promise<RelayHtml> {
  const { body, url } = await tabPage(callerContext(), { ...options, relay: relayUrl });
  return { body, url };
}
