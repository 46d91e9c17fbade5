import { RenderLoopError } from '../../base/errors.js';
import type { Rules } from '../tree/rules.js';

const FORMAT_VERSION = 1;
const HEADER = /^\s*<!--\s*render-loop golden v(\d+)([^]*?)-->\n?/;

/** The first line of a golden: the format version, and the rules that its text has already been through. */
export function goldenHeader({ root, mask, keep, builtInMasks }: Rules): string {
  const json = JSON.stringify({
    root,
    mask: mask?.length ? mask : undefined,
    keep: keep?.length ? keep : undefined,
    builtInMasks: builtInMasks === false ? false : undefined,
  });
  const rules = json === '{}' ? '' : ` ${json.replace(/(--!?)>/g, '$1\\u003e')}`;
  return `<!-- render-loop golden v${FORMAT_VERSION}${rules} -->\n`;
}

function recordedRules(json: string): Rules | null {
  try {
    const { root, mask = [], keep = [], builtInMasks } = JSON.parse(json.trim() || '{}') as Rules;
    const strings = [root ?? '', ...mask, ...keep].every((item) => typeof item === 'string');
    return strings && Array.isArray(mask) && Array.isArray(keep) ? { root, mask, keep, builtInMasks } : null;
  } catch {
    return null;
  }
}

/** Splits a golden into its recorded rules and its text. Null for markup with no format line. */
export function splitGolden(markup: string): { rules: Rules; text: string } | null {
  const header = HEADER.exec(markup);
  if (!header) return null;
  if (Number(header[1]) > FORMAT_VERSION) {
    throw new RenderLoopError(
      'NEWER_FORMAT',
      `It has format version ${header[1]}, newer than the version ${FORMAT_VERSION} that this release reads. Upgrade render-loop.`,
    );
  }
  const rules = recordedRules(header[2]!);
  if (!rules) throw new RenderLoopError('BAD_FILE', 'Its first line is damaged. Restore the file, or record it again.');
  return { rules, text: markup.slice(header[0].length) };
}
