import { Context } from '../../src/config/context.ts';

/** The context of an operation that runs in a folder. What it warns of is kept in `warnings`. */
export function contextOf({ path }, choice = {}) {
  const warnings = [];
  const context = new Context({ cwd: path, env: process.env, warn: (message) => warnings.push(message) }, choice);
  return Object.assign(context, { warnings });
}
