import { isUtf8 } from 'node:buffer';
import { RenderLoopError, messageOf } from '../base/errors.js';
import { decodeBytes } from '../page/parse/decode.js';
import { displayPath, fs, readIfPresent, readRequired, writeAtomic } from './files.js';
import { withLock } from './lock.js';
import { isRecord } from '../config/shape.js';

export type JsonObject = Record<string, unknown>;

export function badFile(path: string, problem: string): RenderLoopError {
  return new RenderLoopError('BAD_FILE', `${displayPath(path)}: ${problem}`);
}

/** PowerShell writes UTF-16, and older editors windows-1252. */
function textOf(bytes: Buffer): string {
  return (isUtf8(bytes) ? bytes.toString() : decodeBytes(bytes)).replace(/^\ufeff/, '');
}

/** Where the first trailing comma or unquoted word is, for the faults to which the parser gives no position. */
function strayPosition(text: string): number | undefined {
  const tokens = /"(?:[^"\\]|\\.)*"|true|false|null|-?\d[\d.eE+-]*|(,\s*[\]},]|[^\s{}[\]:,])/g;
  for (const { 1: stray, index } of text.matchAll(tokens)) if (stray) return index;
  return undefined;
}

/** The parser's own message may quote the file, and a manifest may hold a password. */
function syntaxProblem(text: string, error: unknown): string {
  if (text.trim() === '') return 'the file is empty. Write {} in it, or delete it.';
  if (/^<{7}/m.test(text)) return 'it has merge-conflict markers. Resolve them.';
  const position = /position (\d+)/.exec(messageOf(error))?.[1] ?? strayPosition(text);
  const where = position === undefined ? '' : ` at line ${text.slice(0, Number(position)).split('\n').length}`;
  return `it is not valid JSON${where}. Look for a missing or trailing comma, a comment, or text that is not in "double quotes".`;
}

/** JSON.parse keeps the last of two equal keys, which would silently drop a list of masks or cases. */
function repeatedKey(text: string): string | undefined {
  const scopes: Set<string>[] = [];
  for (const [token, key] of text.matchAll(/("(?:[^"\\]|\\.)*")\s*:|"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === '{') scopes.push(new Set());
    else if (token === '}') scopes.pop();
    else if (key && scopes.at(-1)!.size === scopes.at(-1)!.add(key).size) return key;
  }
  return undefined;
}

function parseObject(text: string, path: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw badFile(path, syntaxProblem(text, error));
  }
  if (!isRecord(value)) throw badFile(path, 'it must hold one JSON object, { … }.');
  const repeated = repeatedKey(text);
  if (repeated) throw badFile(path, `the key ${repeated} stands twice in one object. Keep one.`);
  return value;
}

export function readJsonObject(path: string): JsonObject {
  return parseObject(textOf(readRequired(path)), path);
}

/** Lets `edit` change a file's object, and writes it back in its own style if anything changed. Makes a missing file. */
export function editJsonObject<T>(path: string, edit: (object: JsonObject) => T): T {
  // A config that several packages link to stays one file.
  const target = fs.existsSync(path) ? fs.realpathSync(path) : path;
  return withLock(target, () => {
    const bytes = readIfPresent(path);
    const text = bytes ? textOf(bytes) : '{}';
    const object = parseObject(text, path);
    const before = JSON.stringify(object);
    const result = edit(object);
    if (bytes && JSON.stringify(object) === before) return result;
    const written = `${JSON.stringify(object, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
    writeAtomic(target, text.includes('\r\n') ? written.replaceAll('\n', '\r\n') : written);
    return result;
  });
}

/** Appends the masks that the list under `key` lacks, and answers those. */
export function addMasks(object: JsonObject, key: string, masks: string[]): string[] {
  const present = [object[key] ?? []].flat() as string[];
  const added = [...new Set(masks)].filter((mask) => !present.some((other) => other.trim() === mask));
  if (added.length > 0) object[key] = [...present, ...added];
  return added;
}
