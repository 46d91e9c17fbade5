// The build puts client/script.ts here as text. A file beside the bundle would be lost when a framework rebundles it.
declare const RELAY_CLIENT_SCRIPT: string;

/** The browser client as one classic script. Only the built package has it. */
export function clientScript(): string {
  return RELAY_CLIENT_SCRIPT;
}
