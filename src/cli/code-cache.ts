/** Keeps the command line's compiled code between runs, as Node's own compile cache does from version 22. */
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { fs, writeAtomic } from '../system/files.js';

const CHECKSUM_BYTES = 4;

/** The cache only saves time, so a command never fails over it. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** What lies there is run, so it must be a folder that nobody else can write to. */
function privateFolder(): string | undefined {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `render-loop-code-${user ?? 'cache'}`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = fs.lstatSync(folder);
  const own = user === undefined || (stats.uid === user && (stats.mode & 0o022) === 0);
  return stats.isDirectory() && own ? folder : undefined;
}

/** V8 checks neither the code that it is given nor the source that it came from, so one checksum covers both. */
function checksum(source: Buffer, code: Buffer): Buffer {
  const bytes = Buffer.alloc(CHECKSUM_BYTES);
  bytes.writeUInt32LE(crc32(code, crc32(source)));
  return bytes;
}

function readCode(path: string, source: Buffer): Buffer | undefined {
  const stored = fs.readFileSync(path);
  const code = stored.subarray(CHECKSUM_BYTES);
  return checksum(source, code).equals(stored.subarray(0, CHECKSUM_BYTES)) ? code : undefined;
}

/** Runs a CommonJS bundle that exports nothing. A cache holds the functions that one run called, so each `use` has its own. */
export function runWithCodeCache(file: string, use: string, require: NodeJS.Require): void {
  const source = fs.readFileSync(file);
  const folder = process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : quietly(privateFolder);
  const path = folder && join(folder, `${use}-${process.version}-${process.arch}`);
  const cachedData = path ? quietly(() => readCode(path, source)) : undefined;
  const script = new Script(`(function (require, __filename) {${source.toString()}\n})`, {
    filename: file,
    cachedData,
  });
  if (path && (!cachedData || script.cachedDataRejected)) {
    process.once('exit', (exitCode) => {
      // A run that ended in an error has compiled too little.
      if (exitCode > 1) return;
      const code = script.createCachedData();
      quietly(() => writeAtomic(path, Buffer.concat([checksum(source, code), code])));
    });
  }
  (script.runInThisContext() as (require: NodeJS.Require, filename: string) => void)(require, file);
}
