/** The commands that the matchers in a browser call. */
import type { CheckMessage, Commands } from '../matchers/browser/protocol.js';
import type { CommandContext } from './vitest-shapes.js';

type InNode<Command> = Command extends (...given: infer Given) => infer Answer
  ? (context: CommandContext, ...given: Given) => Answer
  : never;

/** Loaded on first use: a config must load quickly, and the checks read variables that the reporter sets. */
const checks = (): Promise<typeof import('./browser-checks.js')> => import('./browser-checks.js');

export const browserCommands: { [Name in keyof Commands]: InNode<Commands[Name]> } = {
  renderLoopCheck: async (context, message: CheckMessage) => (await checks()).checkForBrowser(context, message),
  renderLoopCall: async (context, message) => (await import('./browser-calls.js')).callForBrowser(context, message),
  renderLoopAbort: async (_context, id) => (await checks()).abortCheck(id),
};
