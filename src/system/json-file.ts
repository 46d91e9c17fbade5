/** JSON files that people edit: comments and trailing commas are welcome, and an edit leaves the rest as it is. */
import { isUtf8 } from 'node:buffer';
import { type ParseError, getNodeValue, parseTree, visit } from 'jsonc-parser';
import { isRecord } from '../base/validate.js';
import { decodeBytes } from '../page/parse/decode.js';
import type { Files } from './files.js';
import { type Addition, appendToLists } from './json-edit.js';
import { type FileContext, withLock } from './lock.js';

export type JsonObject = Record<string, unknown>;

const BYTE_ORDER_MARK = '\ufeff';

/** PowerShell writes UTF-16, and older editors windows-1252. */
function textOf(bytes: Buffer): string {
  return (isUtf8(bytes) ? bytes.toString() : decodeBytes(bytes)).replace(/^\ufeff/, '');
}

/** It quotes nothing of the file, since a manifest may hold a password. */
function syntaxProblem(text: string, { offset }: ParseError): string {
  if (text.trim() === '') return 'the file is empty. Write {} in it, or delete it.';
  if (/^<{7}/m.test(text)) return 'it has merge-conflict markers. Resolve them.';
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  return `it is not valid JSON at line ${line}. Look for a missing comma or bracket, or text that is not in "double quotes".`;
}

/** The last of two equal keys would win, and silently drop a list of masks or cases. */
function repeatedKey(text: string): string | undefined {
  const open: Set<string>[] = [];
  let repeated: string | undefined;
  visit(text, {
    onObjectBegin() {
      open.push(new Set());
    },
    onObjectEnd: () => open.pop(),
    onObjectProperty(key) {
      if (open.at(-1)!.has(key)) repeated ??= key;
      open.at(-1)!.add(key);
    },
  });
  return repeated;
}

function parseText(files: Files, path: string, text: string): JsonObject {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) throw files.contentError(path, syntaxProblem(text, errors[0]));
  const value: unknown = tree && getNodeValue(tree);
  if (!isRecord(value)) throw files.contentError(path, 'it must hold one JSON object, { … }.');
  const repeated = repeatedKey(text);
  if (repeated === undefined) return value;
  throw files.contentError(path, `the key ${JSON.stringify(repeated)} stands twice in one object. Keep one.`);
}

/** The object in a file, or in another version of it. */
export function readJsonObject(files: Files, path: string, bytes: Buffer = files.readRequired(path)): JsonObject {
  return parseText(files, path, textOf(bytes));
}

/** Replaces the text of a file with what `edit` makes of it, under a lock. A missing file is an empty object. */
export function editJsonFile(
  context: FileContext,
  path: string,
  edit: (text: string, object: JsonObject) => string,
): void {
  const { files } = context;
  withLock(context, path, () => {
    const bytes = files.read(path) ?? Buffer.from('{}\n');
    const text = textOf(bytes);
    const edited = edit(text, parseText(files, path, text));
    const mark = bytes.toString('utf8', 0, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : '';
    if (edited !== text) files.write(path, mark + edited);
  });
}

/**
 * Adds strings to lists in a file, and answers them. `choose` sees the file as it is under the lock, and says which
 * strings go where. A missing list or file is made.
 */
export function addToJsonLists(
  context: FileContext,
  path: string,
  choose: (object: JsonObject) => Addition[],
): string[][] {
  let additions: Addition[] = [];
  editJsonFile(context, path, (text, object) => {
    additions = choose(object);
    return appendToLists(text, additions);
  });
  return additions.map(({ items }) => items);
}
