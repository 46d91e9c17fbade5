import { basename, dirname, resolve } from 'node:path';
import { chosenName } from '../check/names.js';
import { RenderLoopError, messageOf } from '../base/errors.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import { matcherFor } from '../page/tree/select.js';
import { displayPath, fs } from '../system/files.js';
import { type JsonObject, addMasks, badFile, editJsonObject, readJsonObject } from '../system/json-file.js';
import {
  type Kind,
  PAIRS,
  RECORD,
  RULES,
  STATUS,
  type Shape,
  TEXT,
  didYouMean,
  isRecord,
  withoutNulls,
  wrongValue,
} from '../config/shape.js';
import { storedRules } from '../config/stored-rules.js';

export type Pairs = Record<string, string | number | boolean>;

export interface Login {
  url: string;
  form?: string;
  /** A selector for something that the page after a good login shows. */
  expect?: string;
  fields: Pairs;
}

export interface Case {
  id: string;
  /** The golden's name: the suite's name, then the id. */
  name: string;
  url: string;
  method?: string;
  headers?: Pairs;
  data?: string | Pairs;
  status?: number | number[];
  /** The suite's rules and the case's own. */
  rules: Rules;
}

export interface Manifest {
  path: string;
  /** The folder of the manifest, below which its goldens are. */
  goldenDir: string;
  name: string;
  baseUrl?: string;
  login?: Login;
  cases: Case[];
  warnings: string[];
}

const NAME: Kind = [(value) => typeof value === 'string' || typeof value === 'number', 'a string'];
const SUITE: Shape = { name: NAME, baseUrl: TEXT, login: RECORD, cases: [Array.isArray, 'a list'], ...RULES };
const LOGIN: Shape = { url: TEXT, form: TEXT, expect: TEXT, fields: PAIRS };
const CASE: Shape = {
  id: NAME,
  url: TEXT,
  method: TEXT,
  headers: PAIRS,
  data: [(value) => typeof value === 'string' || PAIRS[0](value), 'a string, or an object of names and values'],
  status: STATUS,
  ...RULES,
};

const nameOf = (value: unknown): string => ((value as string | number | null) ?? '').toString().trim();

/** Reads one manifest. Every problem names the file and the place in it. */
class ManifestReader {
  readonly warnings: Set<string> = new Set();
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  check(value: unknown, shape: Shape, place: string, required: string[] = []): JsonObject {
    if (!isRecord(value)) throw badFile(this.path, `${place}it must be an object with ${required.join(' and ')}.`);
    const absent = required.find(
      (key) => value[key] == null || (typeof value[key] === 'string' && value[key].trim() === ''),
    );
    const wrong = absent ? `it has no "${absent}". Add one.` : wrongValue(value, shape);
    if (wrong) throw badFile(this.path, place + wrong);
    // Other keys are the user's to keep, unless one looks like a slip.
    for (const key of Object.keys(value)) {
      const guess =
        Object.hasOwn(shape, key) || key.length < 4 || /^notes?$/.test(key) ? '' : didYouMean(key, Object.keys(shape));
      if (guess) this.warn(`${place}unknown key ${JSON.stringify(key)}.${guess}`);
    }
    return value;
  }

  attempt<T>(place: string, read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw badFile(this.path, place + messageOf(error));
    }
  }

  cases(suite: JsonObject, name: string): Case[] {
    const entries = (suite.cases ?? []) as unknown[];
    if (entries.length === 0)
      throw badFile(
        this.path,
        'it has no cases, so it would check nothing. Add "cases": [{ "id": "home", "url": "…" }].',
      );
    const taken = new Set<string>();
    return entries.map((entry, index) => {
      const place = `case ${index + 1}: `;
      const json = this.check(entry, CASE, place, ['id', 'url']);
      const id = nameOf(json.id);
      const golden = `${name}/${this.attempt(place, () => chosenName(`${id}.html`))}`;
      if (taken.size === taken.add(golden.toLowerCase()).size)
        throw badFile(
          this.path,
          `${place}duplicate id ${JSON.stringify(id)}. Give each case its own; capitals do not set ids apart.`,
        );
      const { url, method, headers, data, status } = withoutNulls(json) as Partial<Case>;
      const rules = storedRules([suite, json], this.path, (problem) => this.warn(problem));
      return { id, name: golden, url: url!.trim(), method, headers, data, status, rules };
    });
  }

  private warn(problem: string): void {
    this.warnings.add(`${displayPath(this.path)}: ${problem}`);
  }
}

export function readManifest(file: string): Manifest {
  const path = resolve(file);
  if (!fs.existsSync(path)) {
    throw new RenderLoopError(
      'FILE_ACCESS',
      `There is no suite manifest ${displayPath(path)}. Create it with { "cases": [{ "id": "home", "url": "http://localhost:8000/" }] }.`,
    );
  }
  const reader = new ManifestReader(path);
  const suite = reader.check(readJsonObject(path), SUITE, '');
  const name = reader.attempt('', () => chosenName(`${nameOf(suite.name) || basename(path, '.json')}.html`));
  const login = suite.login
    ? (reader.check(suite.login, LOGIN, 'login: ', ['url', 'fields']) as unknown as Login)
    : undefined;
  for (const selector of [login?.form, login?.expect])
    if (selector) reader.attempt('login: ', () => matcherFor(selector));
  const cases = reader.cases(suite, name);
  return {
    path,
    goldenDir: dirname(path),
    name,
    baseUrl: (suite.baseUrl as string | null)?.trim(),
    login,
    cases,
    warnings: [...reader.warnings],
  };
}

/** Adds masks to one case, and keeps everything else in the file. */
export function addCaseMasks({ path }: Manifest, recorded: Case, masks: string[]): void {
  if (masks.length === 0) return;
  const { id } = recorded;
  editJsonObject(path, (suite) => {
    const entry = (suite.cases as (JsonObject | null)[] | undefined)?.find((candidate) => nameOf(candidate?.id) === id);
    if (!entry)
      throw badFile(path, `the case ${JSON.stringify(id)} went away while it was being recorded. Record again.`);
    addMasks(entry, 'mask', masks);
  });
  recorded.rules = mergeRules(recorded.rules, { mask: masks });
}
