import { resolve } from 'node:path';
import { displayPath } from '../../system/files.js';
import { addConfigMasks } from '../../config/project.js';
import { validateRules } from '../../page/view.js';
import { type Answer, type Invocation, usage } from '../invocation/invocation.js';

/** Writes masks into the config, and says which were new. */
export function applyMasks(cli: Invocation, masks: string[]): { applied: string[]; text: string[] } {
  const path = resolve(cli.text('config') ?? cli.project.configPath);
  const applied = addConfigMasks(path, masks);
  const lines = masks.map((mask) => (applied.includes(mask) ? `  + ${mask}` : `  = ${mask} (already present)`));
  return { applied, text: [`Noise selectors written to ${displayPath(path)}:`, ...lines] };
}

export function run(cli: Invocation): Answer {
  const masks = [...new Set(cli.list('selector').map((mask) => mask.trim()))].filter(Boolean);
  if (masks.length === 0) throw usage('mask-add requires at least one --selector, such as --selector=.chat-widget');
  validateRules({ mask: masks });
  const { applied, text } = applyMasks(cli, masks);
  return { json: { applied }, text };
}
