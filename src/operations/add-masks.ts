import { addConfigMasks } from '../config/config-file.js';
import type { Context } from '../config/context.js';
import { validateRules } from '../page/view/view.js';

export interface AddedMasks {
  /** The config file. */
  path: string;
  /** The masks that it did not have yet. */
  added: string[];
}

/** Writes masks into the config. A `config` that is named may be new. */
export function addMasks(context: Context, { masks, config }: { masks: string[]; config?: string }): AddedMasks {
  validateRules({ mask: masks });
  const path = config === undefined ? context.project.configPath : context.files.resolve(config);
  return { path, added: addConfigMasks(context, path, masks) };
}
