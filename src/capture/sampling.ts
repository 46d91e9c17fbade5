/** The wait between samples of a page. Just over a second, so that a clock with seconds moves. */
export const DEFAULT_INTERVAL_MS = 1100;
