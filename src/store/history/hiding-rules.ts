/** The rules that can hide a change, as a golden's first line, a config or a manifest states them. */
import { goldenText } from '../../page/read-golden.js';
import { splitGolden } from '../../page/parse/golden-header.js';
import type { Rules } from '../../page/tree/rules.js';
import type { Versions } from './git-goldens.js';

const MASK_KEYS = ['mask', 'noise_selectors'];
const OTHER_KEYS = ['root', 'root_selector', 'ignore', 'threshold', 'localThreshold', 'keep'];

/** Each rule as text, keyed together with its case: a mask that one case had is still new to another. */
function rulesIn(settings: unknown): Map<string, string> {
  const found = new Map<string, string>();
  JSON.stringify(settings, function (this: { id?: unknown }, key: string, value: unknown): unknown {
    if (!MASK_KEYS.includes(key) && !OTHER_KEYS.includes(key)) return value;
    for (const item of [value ?? []].flat()) {
      const rule = MASK_KEYS.includes(key) && typeof item === 'string' ? item : `${key}: ${JSON.stringify(item)}`;
      found.set(JSON.stringify([this.id, rule]), rule);
    }
    return undefined;
  });
  return found;
}

function settingsIn(path: string, bytes: Buffer): unknown {
  try {
    if (path.endsWith('.json')) return JSON.parse(bytes.toString().replace(/^\ufeff/, ''));
    return path.endsWith('.html') ? splitGolden(goldenText(bytes))?.rules : undefined;
  } catch {
    // The tests that use a damaged file say what is wrong with it.
    return undefined;
  }
}

/** What a file hides now and did not before. A new golden is not blamed for the rules of its project. */
export function addedRules({ path, before, after }: Versions, projectRules: Rules): string[] {
  if (!after) return [];
  const inherited = path.endsWith('.html') ? { ...projectRules, keep: [] } : {};
  const [old, now] = [rulesIn(before ? settingsIn(path, before) : inherited), rulesIn(settingsIn(path, after))];
  // `keep` works the other way round: it hides more when it is taken out.
  const isKeep = (rule: string): boolean => rule.startsWith('keep: ');
  const added = [...now].flatMap(([key, rule]) => (old.has(key) || isKeep(rule) ? [] : rule));
  const dropped = [...old].flatMap(([key, rule]) => (now.has(key) || !isKeep(rule) ? [] : `no longer ${rule}`));
  return [...new Set([...added, ...dropped])];
}
