import * as v from 'valibot';
import { RenderLoopError } from '../base/errors.js';
import { clip, plain } from '../base/safe-text.js';
import { parseJson, settings as settingsSchema } from '../base/validate.js';
import { REVERT, STYLES_MARK, STYLES_VERSION, TREE_HEADING } from './print-golden.js';
import { PROPERTIES } from './properties.js';
import { CONDITION_KEYS } from './reading-schema.js';
import { STATES, type Style } from './reading.js';
import { splitShorthand } from './shorthands.js';
import { type StyleNode, type StyleSettings, type StyleTree, appendNode, createTop } from './tree.js';

/** Repeats multiply, so a few lines could ask for any number of elements. */
const MAX_NODES = 2_000_000;
const KNOWN = new Set(PROPERTIES);
const NO_STYLE: Style = {};

const SETTINGS = settingsSchema(
  {
    states: v.array(v.picklist(STATES)),
    element: v.boolean(),
    root: v.string(),
    mask: v.array(v.string()),
    builtInMasks: v.boolean(),
  },
  CONDITION_KEYS,
);

interface Line {
  number: number;
  text: string;
}

/** A line of the tree, with the lines below it. */
interface Branch {
  chain: Omit<StyleNode, 'parent' | 'children'>[];
  times: number;
  below: Branch[];
}

function damaged(problem: string): RenderLoopError {
  return new RenderLoopError('BAD_FILE', `${problem}. Restore the file, or record it again.`);
}

function badLine({ number, text }: Line): RenderLoopError {
  const isConflict = /^(?:<{7}|={7}|>{7})/.test(text);
  return damaged(
    `Line ${number} ${isConflict ? 'is a merge conflict' : `cannot be read: ${plain(clip(text.trim(), 60))}`}`,
  );
}

function linesOf(bytes: Uint8Array): Line[] {
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  return lines.map((text, index) => ({ number: index + 1, text: text.trimEnd() })).filter(({ text }) => text !== '');
}

function readHeader(line: Line | undefined): StyleSettings {
  if (!line) throw damaged('It is empty');
  const [, version, json = ''] = new RegExp(`^${STYLES_MARK}(\\d+) (.*)$`, 's').exec(line.text) ?? [];
  if (Number(version) > STYLES_VERSION) {
    throw new RenderLoopError(
      'NEWER_FORMAT',
      `It has format version ${version}, newer than the version ${STYLES_VERSION} that this release reads. Upgrade render-loop.`,
    );
  }
  const settings = parseJson(SETTINGS, json);
  if (!settings) throw badLine(line);
  return settings;
}

function readBlocks(lines: Line[]): Map<string, Style> {
  const styles = new Map<string, Style>();
  let open: Style | undefined;
  for (const line of lines) {
    const text = line.text.trim();
    if (!open) {
      const name = /^(\S+) \{$/.exec(text)?.[1];
      if (!name || styles.has(name)) throw badLine(line);
      open = {};
      styles.set(name, open);
    } else if (text === '}') {
      open = undefined;
    } else {
      const [, name = '', value = ''] = /^([a-z-]+): (.+);$/s.exec(text) ?? [];
      const longhands = splitShorthand(name, value);
      if (!longhands?.every(([longhand]) => KNOWN.has(longhand))) throw badLine(line);
      Object.assign(open, Object.fromEntries(longhands));
    }
  }
  return styles;
}

function inState(rest: Style, changes: Style | undefined): Style {
  if (!changes) return rest;
  return Object.fromEntries(Object.entries({ ...rest, ...changes }).filter(([, value]) => value !== REVERT));
}

function readBranches(lines: Line[], styles: Map<string, Style>, { states = [] }: StyleSettings): Branch[] {
  const open: Branch[] = [{ chain: [], times: 1, below: [] }];
  for (const line of lines) {
    const depth = line.text.search(/[^ ]/);
    const words = line.text.slice(depth).split(' ');
    const times = /^×[1-9]\d*$/.test(words.at(-1)!) ? Number(words.pop()!.slice(1)) : 1;
    const chain = words
      .join(' ')
      .split(' > ')
      .map((part) => {
        const [kind = '', ...names] = part.split(' ');
        if (!/^(?:::)?[a-z]/i.test(kind) || !names.every((name) => styles.has(name))) throw badLine(line);
        const ofState = states.map((state) => names.find((name) => name.endsWith(`:${state}`)));
        const [own, ...others] = names.filter((name) => !ofState.includes(name));
        if (others.length > 0) throw badLine(line);
        const rest = own ? styles.get(own)! : NO_STYLE;
        const label = (own ?? names[0] ?? kind).replace(/(?:~\d+)?(?::hover|:focus)?$/, '');
        return { kind, label, styles: [rest, ...ofState.map((name) => inState(rest, styles.get(name ?? '')))] };
      });
    if (depth >= open.length) throw badLine(line);
    const branch = { chain, times, below: [] };
    open[depth]!.below.push(branch);
    open.splice(depth + 1, Infinity, branch);
  }
  return open[0]!.below;
}

function grow(branches: Branch[]): StyleNode {
  const top = createTop();
  const work: [StyleNode, Branch[]][] = [[top, branches]];
  let count = 0;
  for (const [parent, below] of work) {
    for (const branch of below) {
      count += branch.times * branch.chain.length;
      if (count > MAX_NODES) throw damaged('It repeats more elements than a page can hold');
      for (let time = 0; time < branch.times; time++)
        work.push([branch.chain.reduce(appendNode, parent), branch.below]);
    }
  }
  return top;
}

export function styleSettingsOf(bytes: Uint8Array): StyleSettings {
  return readHeader(linesOf(bytes)[0]);
}

/** Throws for a damaged golden, and for one of a later release. */
export function parseStyles(bytes: Uint8Array): StyleTree {
  const [header, ...lines] = linesOf(bytes);
  const settings = readHeader(header);
  const heading = lines.findIndex(({ text }) => text === TREE_HEADING);
  const styles = readBlocks(heading < 0 ? lines : lines.slice(0, heading));
  if (heading < 0 || heading === lines.length - 1) throw damaged('It ends before its elements');
  return { settings, top: grow(readBranches(lines.slice(heading + 1), styles, settings)) };
}
