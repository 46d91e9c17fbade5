import { hideLoopbackPort } from '../../page/built-in/ports.js';
import { withoutTokens } from '../../suite/walk/hazards.js';
import type { Answer } from '../../suite/walk/site.js';

/** Such as `200` or `301 to /new`. Equal for two answers of the same kind. */
export function stateOf({ status, location, holds }: Answer, rewrite: (text: string) => string): string {
  if (location !== undefined) return `${status} to ${hideLoopbackPort(withoutTokens(rewrite(location)))}`;
  return status === 200 && holds !== 'html' ? `200 with ${holds === 'xml' ? 'XML' : 'no page'}` : String(status);
}

export function isAbsent({ status }: Answer): boolean {
  return status === 404 || status === 410;
}
