/** The rules that can hide a change, as a golden's first line, a config or a manifest states them. */
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { kindOfFile } from '../../check/kinds/all.js';
import type { Context } from '../../config/context.js';
import type { Files } from '../../system/files.js';
import { readJsonObject } from '../../system/json-file.js';
import type { Versions } from './git-goldens.js';

const MASK_KEYS = ['mask', 'noise_selectors'];
const OTHER_KEYS = ['root', 'root_selector', 'ignore', 'threshold', 'localThreshold', 'keep'];

interface HidingRule {
  key: string;
  /** As a report shows it. */
  text: string;
}

/** The rules at any depth, each keyed together with its case: a mask that one case had is still new to another. */
function rulesIn(settings: unknown, found = new Map<string, HidingRule>()): Map<string, HidingRule> {
  if (typeof settings !== 'object' || settings === null) return found;
  const { id } = settings as { id?: unknown };
  for (const [key, value] of Object.entries(settings)) {
    if (!MASK_KEYS.includes(key) && !OTHER_KEYS.includes(key)) {
      rulesIn(value, found);
      continue;
    }
    for (const item of [value ?? []].flat()) {
      const text = MASK_KEYS.includes(key) && typeof item === 'string' ? item : `${key}: ${JSON.stringify(item)}`;
      found.set(JSON.stringify([id, text]), { key, text });
    }
  }
  return found;
}

function settingsIn(files: Files, path: string, bytes: Buffer): unknown {
  const settings = attempt(() =>
    path.endsWith('.json') ? readJsonObject(files, path, bytes) : kindOfFile(path)?.recordedRules?.(bytes),
  );
  // The tests that use a damaged file say what is wrong with it.
  return isRenderLoopError(settings) ? undefined : settings;
}

/** What a file hides now and did not before. A new golden is not blamed for the rules of its project. */
export function addedRules({ files, project }: Context, { path, before, after }: Omit<Versions, 'isNew'>): string[] {
  if (!after) return [];
  const inherited = kindOfFile(path) ? { ...project.rules, keep: [] } : {};
  const old = rulesIn(before ? settingsIn(files, path, before) : inherited);
  const now = rulesIn(settingsIn(files, path, after));
  // `keep` works the other way round: it hides more when it is taken out.
  const added = [...now].filter(([id, { key }]) => !old.has(id) && key !== 'keep').map(([, { text }]) => text);
  const dropped = [...old]
    .filter(([id, { key }]) => !now.has(id) && key === 'keep')
    .map(([, { text }]) => `no longer ${text}`);
  return [...new Set([...added, ...dropped])];
}
