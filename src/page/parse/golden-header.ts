import * as v from 'valibot';
import { RenderLoopError } from '../../base/errors.js';
import { parseJson, settings } from '../../base/validate.js';
import type { Rules } from '../tree/rules.js';
import { XML_SYNTAXES, type XmlSyntax } from '../tree/xml.js';

export const FORMAT_VERSION = 2;
const HEADER = /<!--\s*render-loop golden v(\d+)([^]*?)-->\n?/y;
/** What an editor, a formatter or a licence tool puts above a first line. `\s` takes a byte order mark too. */
const SPACE_OR_COMMENT = /\s+|<!--(?!\s*render-loop (?:golden|dom))[^]*?-->/y;

const HEADER_JSON = settings({
  syntax: v.picklist(XML_SYNTAXES),
  root: v.string(),
  mask: v.array(v.string()),
  keep: v.array(v.string()),
  builtInMasks: v.boolean(),
});

export interface GoldenParts {
  version: number;
  /** The rules that its text has been through. */
  rules: Rules;
  /** Absent for HTML. */
  syntax?: XmlSyntax;
  text: string;
}

/** The first line of a golden: the format version, how to read its text, and the rules that it has been through. */
export function goldenHeader(
  { root, mask, keep, builtInMasks }: Rules,
  syntax?: XmlSyntax,
  version: number = FORMAT_VERSION,
): string {
  const json = JSON.stringify({
    syntax,
    root,
    mask: mask?.length ? mask : undefined,
    keep: keep?.length ? keep : undefined,
    builtInMasks: builtInMasks === false ? false : undefined,
  });
  const rules = json === '{}' ? '' : ` ${json.replace(/(--!?)>/g, '$1\\u003e')}`;
  return `<!-- render-loop golden v${version}${rules} -->\n`;
}

/** Whether something like a format line stands anywhere in the text, in its place or not. */
export function mentionsHeader(text: string): boolean {
  return /<!--\s*render-loop golden/.test(text);
}

function findHeader(markup: string): RegExpExecArray | null {
  let start = 0;
  SPACE_OR_COMMENT.lastIndex = 0;
  while (SPACE_OR_COMMENT.test(markup)) start = SPACE_OR_COMMENT.lastIndex;
  HEADER.lastIndex = start;
  return HEADER.exec(markup);
}

/** Splits a golden into what its format line says and its text. Null for markup with no such line. */
export function splitGolden(markup: string): GoldenParts | null {
  const header = findHeader(markup);
  if (!header) return null;
  const [line, version, json = ''] = header;
  if (Number(version) > FORMAT_VERSION) {
    throw new RenderLoopError(
      'NEWER_FORMAT',
      `It has format version ${version}, newer than the version ${FORMAT_VERSION} that this release reads. Upgrade render-loop.`,
    );
  }
  const recorded = parseJson(HEADER_JSON, json.trim() || '{}');
  if (!recorded) {
    throw new RenderLoopError('BAD_FILE', 'Its first line is damaged. Restore the file, or record it again.');
  }
  const { syntax, root, mask = [], keep = [], builtInMasks } = recorded;
  return {
    version: Number(version),
    rules: { root, mask, keep, builtInMasks },
    syntax,
    text: markup.slice(header.index + line.length),
  };
}
