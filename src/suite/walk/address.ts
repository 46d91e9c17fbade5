import { usageError } from '../../base/errors.js';
import { guardUrl, withoutCredentials } from '../../capture/http/url-guard.js';
import { BuiltFolder } from '../../capture/site/built-folder.js';
import type { Context } from '../../config/context.js';
import { fs, isFolder } from '../../system/files.js';

/** A site as the user named it. */
export type Address = { label: string } & ({ url: URL; folder?: undefined } | { folder: BuiltFolder; url?: undefined });

/** Throws for a URL that the guard refuses, and for anything that is neither a URL nor a built folder. */
export function addressOf(context: Context, given: string): Address {
  const { files } = context;
  const path = files.resolve(given);
  if (isFolder(path)) return { label: given, folder: new BuiltFolder(files, path) };
  if (fs.existsSync(path)) throw usageError(`${given} is a file. Name the folder that holds the built site.`);
  if (/^[a-z][a-z\d+.-]+:|^[\d.]+:\d/i.test(given)) {
    return { label: withoutCredentials(given), url: guardUrl(context, { url: given }) };
  }
  throw usageError(
    `There is no folder ${JSON.stringify(given)}. Name a built folder, or a whole URL such as http://localhost:8000/.`,
  );
}
