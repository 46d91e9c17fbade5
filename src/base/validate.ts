/** Checks values from outside against valibot schemas. A schema's message says what is wanted: "a number above 0". */
import * as v from 'valibot';
import { didYouMean } from './did-you-mean.js';

export type Schema<T> = v.GenericSchema<unknown, T>;

/** The schema of an object, with the keys that it knows. */
export type ObjectSchema<T> = Schema<T> & { keys: string[] };

type Outputs<Entries extends v.ObjectEntries> = { [Key in keyof Entries]: v.InferOutput<Entries[Key]> };

/** Shorter keys are close to too many others for a guess. */
const MIN_NEAR_MISS_LENGTH = 4;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object of options or settings. Null says the same as leaving a key out, and other keys are dropped. */
export function settings<Optional extends v.ObjectEntries, Required extends v.ObjectEntries = {}>(
  optional: Optional,
  required?: Required,
): ObjectSchema<Partial<Outputs<Optional>> & Outputs<Required>> {
  const entries = { ...required, ...v.partial(v.object(optional)).entries };
  const keys = Object.keys(entries);
  const givenKeys = (object: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(keys.filter((key) => object[key] != null).map((key) => [key, object[key]]));
  const schema: Schema<unknown> = v.pipe(
    v.custom<Record<string, unknown>>(isRecord, 'an object'),
    v.transform(givenKeys),
    v.object(entries as v.ObjectEntries),
  );
  return { ...(schema as Schema<Partial<Outputs<Optional>> & Outputs<Required>>), keys };
}

/** Such as `"ignore[0].width" must be a number above 0.` The value is not quoted: it may be a secret. */
function problemText(issue: v.BaseIssue<unknown>): string {
  const path: v.IssuePathItem[] = issue.path ?? [];
  const steps = path.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  const name = JSON.stringify(steps.join('').replace(/^\./, ''));
  if (path.at(-1)?.origin === 'key') return `it has no ${name}. Add one.`;
  return `${path.length > 0 ? name : 'it'} must be ${issue.message}.`;
}

/** The value as the schema reads it. `toError` gets a sentence about the first problem, and its error is thrown. */
export function validate<T>(schema: Schema<T>, value: unknown, toError: (problem: string) => Error): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw toError(problemText(result.issues[0]));
  return result.output;
}

/** The value of a JSON text, or undefined when it is no JSON or does not fit the schema. */
export function parseJson<T>(schema: Schema<T>, text: string): T | undefined {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text, { abortEarly: true });
  return result.success ? result.output : undefined;
}

function strangeKeys(value: unknown, known: string[]): string[] {
  return isRecord(value) ? Object.keys(value).filter((key) => !known.includes(key)) : [];
}

/** A sentence for each key that the schema does not know. */
export function unknownKeys({ keys }: { keys: string[] }, value: unknown): string[] {
  return strangeKeys(value, keys).map(
    (key) => `unknown key ${JSON.stringify(key)}.${didYouMean(key, keys) || ` Known are ${keys.join(', ')}.`}`,
  );
}

/** The same, for only those keys that look like a misspelling. Other keys are the user's own. */
export function misspeltKeys({ keys }: { keys: string[] }, value: unknown): string[] {
  return strangeKeys(value, keys)
    .filter((key) => key.length >= MIN_NEAR_MISS_LENGTH && !/^notes?$/.test(key) && didYouMean(key, keys))
    .map((key) => `unknown key ${JSON.stringify(key)}.${didYouMean(key, keys)}`);
}
