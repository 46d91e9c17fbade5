import type sharp from 'sharp';

export type Sharp = typeof sharp;

let loaded: { sharp: Sharp } | { error: unknown } | undefined;

/**
 * The optional sharp package, or why it did not load. Node's own `require` keeps it out of a test sandbox:
 * it then loads once per worker rather than once per test file, and sees no jsdom globals.
 */
export function loadSharp(): { sharp: Sharp } | { error: unknown } {
  try {
    loaded ??= { sharp: process.getBuiltinModule('node:module').createRequire(import.meta.url)('sharp') as Sharp };
  } catch (error) {
    loaded = { error };
  }
  return loaded;
}
