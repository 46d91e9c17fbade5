import type { Screen } from '../format/terminal.js';

/** A log file has no width, and wrapping would only get in the way of searching it. */
const UNBOUNDED_WIDTH = 200;

export function currentScreen(output: NodeJS.WriteStream = process.stdout): Screen {
  const { NO_COLOR, FORCE_COLOR, COLUMNS, TERM } = process.env;
  const wanted =
    FORCE_COLOR === undefined ? output.isTTY === true && TERM !== 'dumb' : !/^(?:0|false)$/.test(FORCE_COLOR);
  return { width: output.columns || Number(COLUMNS) || UNBOUNDED_WIDTH, colour: wanted && !NO_COLOR };
}
