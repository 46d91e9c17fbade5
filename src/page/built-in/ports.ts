/** The port of a loopback origin, which a test server picks afresh. */
import { words } from '../tree/tag-traits.js';

const SHORTEST_ORIGIN = '[::1]:80'.length;
const LOOPBACK = /localhost[:%]|127\.0\.0\.1[:%]|::1\]/;
const LOOPBACK_PORT =
  /(\b[a-z]{1,12}:\/\/)?((?:(?<![\w-])|(?<=%(?:25)?2F))(?:localhost|127\.0\.0\.1|\[::1\])(?::|%(?:25)?3A))(\d{2,5})(?!\d)/gi;
/** With no scheme before it, one of these is the address of a database or another service, not of the site. */
const SERVICE_PORTS = words('21 22 25 389 465 587 1433 1521 3306 5432 5672 6379 9092 9200 11211 27017');

export function hideLoopbackPort(value: string): string {
  const mayHoldPort = value.length >= SHORTEST_ORIGIN && (value.includes(':') || value.includes('%'));
  if (!mayHoldPort || !LOOPBACK.test(value)) return value;
  return value.replace(LOOPBACK_PORT, (whole, scheme: string | undefined, host: string, port: string) => {
    const origin = scheme === undefined ? !SERVICE_PORTS.has(port) : /^(?:https?|wss?):/i.test(scheme);
    return origin ? `${scheme ?? ''}${host}[port]` : whole;
  });
}
