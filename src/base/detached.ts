import { deserialize, serialize } from 'node:v8';

/**
 * A deep copy, for what is kept long: in V8, a piece of a text keeps the whole page in memory.
 * Jest's jsdom has no `structuredClone`.
 */
export function detached<T>(value: T): T {
  return deserialize(serialize(value)) as T;
}
