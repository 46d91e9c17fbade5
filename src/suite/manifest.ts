import { basename, dirname } from 'node:path';
import * as v from 'valibot';
import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import { type ObjectSchema, isRecord, misspeltKeys, settings, validate } from '../base/validate.js';
import type { FieldValues, Submission } from '../capture/http/submit-form.js';
import type { WindowSettings } from '../capture/visit/window.js';
import { goldenName } from '../check/names.js';
import { PAIRS, type Pairs, RULE_KEYS, STATUSES, TEXT } from '../config/schemas.js';
import { storedRules } from '../config/stored-rules.js';
import type { Rules } from '../page/tree/rules.js';
import { matcherFor } from '../page/tree/select.js';
import { type Files, fs } from '../system/files.js';
import { type JsonObject, readJsonObject } from '../system/json-file.js';
import { BROWSER_KEYS, type BrowserKeys, type CaseCheck, browserPlan } from './browser-keys.js';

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
  status?: number[];
  /** The form of its page that is sent. The page that results is checked. */
  submit?: Submission;
  /** It is fetched without the login. */
  anonymous?: boolean;
  /** Present when a browser opens the page. */
  browser?: WindowSettings;
  /** The kinds of golden that it has. */
  checks: CaseCheck[];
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
  /** Those of the whole suite. Each case's rules have them too. */
  masks: string[];
  /** What a case gets that has no such keys of its own. */
  rules: Rules;
  browser?: WindowSettings;
  cases: Case[];
  warnings: string[];
}

const NAME = v.pipe(v.union([v.string(), v.number()], 'a string'), v.transform(String), v.trim());
const NOT_EMPTY = v.nonEmpty<string, string>('a string that is not empty');
const URL_TEXT = v.pipe(TEXT, v.trim(), NOT_EMPTY);

const SUITE = settings({
  name: NAME,
  baseUrl: v.pipe(TEXT, v.trim()),
  login: v.unknown(),
  cases: v.array(v.unknown(), 'a list'),
  ...BROWSER_KEYS,
  ...RULE_KEYS,
});
const LOGIN = settings({ form: TEXT, expect: TEXT }, { url: URL_TEXT, fields: PAIRS });
const TYPED = v.union([v.string(), v.number()]);
const FIELDS = v.custom<FieldValues>(
  (fields) => isRecord(fields) && v.is(v.array(v.union([TYPED, v.boolean(), v.array(TYPED)])), Object.values(fields)),
  'an object of names and values, or lists of values',
);
const SUBMIT = settings({ form: TEXT, fields: FIELDS });
const CASE = settings(
  {
    method: TEXT,
    headers: PAIRS,
    data: v.union([TEXT, PAIRS], 'a string, or an object of names and values'),
    status: STATUSES,
    submit: v.unknown(),
    login: v.boolean('false, for a case that is fetched without the login'),
    ...BROWSER_KEYS,
    ...RULE_KEYS,
  },
  { id: v.pipe(NAME, NOT_EMPTY), url: URL_TEXT },
);

/** Reads one manifest. Every problem names the file and the place in it. */
class ManifestReader {
  private readonly files: Files;
  private readonly path: string;
  private readonly warnings = new Set<string>();

  constructor(files: Files, path: string) {
    this.files = files;
    this.path = path;
  }

  manifest(json: JsonObject): Manifest {
    const { path } = this;
    const suite = this.object(SUITE, json, '');
    const name = this.within('', () => goldenName(suite.name || basename(path, '.json')));
    const login = suite.login === undefined ? undefined : this.login(suite.login);
    const { browser } = this.within('', () => browserPlan(suite, {}));
    const cases = this.cases(suite.cases ?? [], name, suite);
    return {
      path,
      goldenDir: dirname(path),
      name,
      baseUrl: suite.baseUrl,
      login,
      masks: suite.mask ?? [],
      rules: storedRules([suite], { refuse: this.refuse, warn: this.warn }),
      browser,
      cases,
      warnings: [...this.warnings],
    };
  }

  private login(json: unknown): Login {
    const place = 'login: ';
    const login = this.object(LOGIN, json, place);
    for (const selector of [login.form, login.expect]) {
      if (selector) this.within(place, () => matcherFor(selector));
    }
    return login;
  }

  private cases(entries: unknown[], suiteName: string, suite: Rules & BrowserKeys): Case[] {
    const taken = new Set<string>();
    return entries.map((json, index) => {
      const place = `case ${index + 1}: `;
      const entry = this.object(CASE, json, place);
      const { id, url, method, headers, data, status } = entry;
      const name = `${suiteName}/${this.within(place, () => goldenName(id))}`;
      if (taken.has(name.toLowerCase())) {
        throw this.refuse(
          `${place}duplicate id ${JSON.stringify(id)}. Give each case its own; capitals do not set ids apart.`,
        );
      }
      taken.add(name.toLowerCase());
      const rules = storedRules([suite, entry], { refuse: this.refuse, warn: this.warn });
      const submit = entry.submit === undefined ? undefined : this.submit(entry, `${place}submit: `);
      return {
        id,
        name,
        url,
        method,
        headers,
        data,
        status,
        submit,
        anonymous: entry.login === false,
        rules,
        ...this.within(place, () => browserPlan(suite, entry)),
      };
    });
  }

  private submit(
    { submit, method, data }: { submit?: unknown; method?: string; data?: unknown },
    place: string,
  ): Submission {
    const { form, fields = {} } = this.object(SUBMIT, submit, place);
    if (method !== undefined || data !== undefined)
      throw this.refuse(`${place}the form says how it is sent. Leave out "method" and "data".`);
    if (!form && Object.keys(fields).length === 0)
      throw this.refuse(`${place}it names no form. Add "fields", or "form" with a selector.`);
    if (form) this.within(place, () => matcherFor(form));
    return { form, fields };
  }

  private object<T>(schema: ObjectSchema<T>, json: unknown, place: string): T {
    for (const problem of misspeltKeys(schema, json)) this.warn(place + problem);
    return validate(schema, json, (problem) => this.refuse(place + problem));
  }

  private within<T>(place: string, read: () => T): T {
    const result = attempt(read);
    if (isRenderLoopError(result)) throw this.refuse(place + result.message);
    return result;
  }

  private readonly refuse = (problem: string): Error => this.files.contentError(this.path, problem);

  private readonly warn = (problem: string): void => {
    this.warnings.add(`${this.files.display(this.path)}: ${problem}`);
  };
}

/** A manifest that may have no cases, or no file, as it is before a first crawl. `bytes` are another version of it. */
export function draftManifest(files: Files, path: string, bytes: Buffer | null = files.read(path)): Manifest {
  return new ManifestReader(files, path).manifest(bytes ? readJsonObject(files, path, bytes) : {});
}

export function readManifest(files: Files, path: string): Manifest {
  if (!fs.existsSync(path)) {
    throw new RenderLoopError(
      'FILE_ACCESS',
      `There is no suite manifest ${files.display(path)}. Create it with { "cases": [{ "id": "home", "url": "http://localhost:8000/" }] }.`,
    );
  }
  const manifest = draftManifest(files, path);
  if (manifest.cases.length > 0) return manifest;
  throw files.contentError(
    path,
    'it has no cases, so it would check nothing. Add "cases": [{ "id": "home", "url": "…" }].',
  );
}
