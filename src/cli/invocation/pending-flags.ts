import { usageError } from '../../base/errors.js';
import type { PendingChoice } from '../../operations/pending.js';
import { isFolder } from '../../system/files.js';
import { Invocation } from './invocation.js';

/** Which pending goldens `--all`, `--group` and the plain arguments choose. */
export function pendingChoiceOf(cli: Invocation): PendingChoice {
  const all = cli.has('all');
  const groups = cli.list('group');
  if (!all && groups.length === 0 && cli.arguments.length === 0) {
    throw usageError('Say which goldens: by name, with --group ID, or with --all. "render-loop report" lists them.');
  }
  // Beside --all a plain argument can only be a folder, and beside --group it may be one.
  const folders = all || groups.length > 0 ? cli.arguments.filter(isFolder) : [];
  const names = cli.arguments.filter((argument) => !folders.includes(argument));
  if (all && groups.length + names.length > 0) {
    throw usageError(
      '--all takes every pending golden, so only a downloaded folder may stand beside it. Leave it out to choose by name or group.',
    );
  }
  return { all, groups, names, folders: [...cli.list('pending'), ...folders] };
}
