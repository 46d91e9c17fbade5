/** What Vitest's browser mode offers. It is known by shape, so that these types need no `@vitest/browser`. */
import * as api from 'vitest/browser';
import { usageError } from '../../src/base/errors.js';
import type { Commands } from './protocol.js';

export interface Locator {
  selector: string;
  elements(): Element[];
}

const { page, commands } = api as { page?: unknown; commands?: Partial<Commands> };

/** Taken at load, before a test can put fake timers in its place. */
const setRealTimeout = globalThis.setTimeout.bind(globalThis);

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setRealTimeout(resolve, milliseconds));
}

export function isPage(value: unknown): boolean {
  return value !== undefined && value === page;
}

export function isLocator(value: unknown): value is Locator {
  return typeof value === 'object' && value !== null && 'selector' in value && 'elements' in value;
}

export function nodeCommands(): Commands {
  if (commands?.renderLoopCheck) return commands as Commands;
  throw usageError(
    'In browser mode, render-loop needs Vitest 4 or 5 with the Playwright provider. Upgrade Vitest, or run this test in jsdom.',
  );
}
