/** Finds the values of a browser test again, through Playwright. */
import { LENT_ELEMENTS, type WireValue } from '../matchers/browser/protocol.js';
import type { Handle } from '../src/capture/browser/target.js';
import type { CommandContext } from './vitest-shapes.js';

export function providerRefusal({ provider }: CommandContext): string | undefined {
  if (provider.name === 'playwright') return undefined;
  return `In browser mode, render-loop needs the Playwright provider, and this project uses ${provider.name}. Install @vitest/browser-playwright, and set browser.provider: playwright().`;
}

/** Lends `use` what the values stand for: the test's frame, element handles, bytes and data. */
export async function withValues<T>(
  context: CommandContext,
  values: WireValue[],
  use: (values: unknown[]) => T | Promise<T>,
): Promise<T> {
  const handles: Handle<unknown>[] = [];
  const fromWire = async (value: WireValue): Promise<unknown> => {
    if ('base64' in value) return Buffer.from(value.base64, 'base64');
    if ('page' in value) return context.frame();
    if (!('element' in value)) return value.json;
    const handle = await (await context.frame()).evaluateHandle(`${LENT_ELEMENTS}[${Number(value.element)}]`);
    handles.push(handle);
    return handle;
  };
  try {
    return await use(await Promise.all(values.map(fromWire)));
  } finally {
    for (const handle of handles) handle.dispose().catch(() => {});
  }
}
