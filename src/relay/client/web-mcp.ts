import { messageOf } from '../../base/errors.js';
import type { Params } from '../protocol.js';
import { pageState } from './page-state.js';

interface ModelContext {
  registerTool?(tool: object): unknown;
}

interface HasModelContext {
  modelContext?: ModelContext;
}

async function execute(params: Params = {}): Promise<object> {
  // It is looked up on each call, so that the tool follows a connection that replaced the first.
  const take = window.__takeDevScreenshot ?? (() => Promise.reject(new Error('The relay client is disconnected.')));
  const result = await take(params).catch((error: unknown) => ({ ok: false, error: messageOf(error) }));
  return { content: [{ type: 'text', text: JSON.stringify(result) }], isError: !result.ok };
}

/** Offers the screenshot to an agent in the browser, where the browser has WebMCP. */
export async function registerTool(): Promise<void> {
  // The first browsers with WebMCP had it on the navigator.
  const modelContext = (document as HasModelContext).modelContext ?? (navigator as HasModelContext).modelContext;
  const state = pageState();
  if (!modelContext?.registerTool || state.toolRegistered) return;
  state.toolRegistered = true;
  await modelContext.registerTool({
    name: 'take_dev_screenshot',
    description: 'Saves a screenshot of this page on the development machine and returns the path of the file.',
    inputSchema: {
      type: 'object',
      properties: {
        selector: { type: 'string', description: 'CSS selector of the element to capture. Default: the whole page.' },
        waitFor: { type: 'string', description: 'CSS selector that must match before the capture.' },
      },
      additionalProperties: { type: 'string' },
    },
    execute,
  });
}
