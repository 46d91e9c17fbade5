import type { Context } from '../../config/context.js';
import { appendMembersAt } from '../../system/json-edit.js';
import { editJsonFile } from '../../system/json-file.js';

export interface NewCase {
  id: string;
  url: string;
}

function oneLine(object: object): string {
  const members = Object.entries(object).flatMap(([key, value]) =>
    value === undefined ? [] : `${JSON.stringify(key)}: ${JSON.stringify(value)}`,
  );
  return `{ ${members.join(', ')} }`;
}

export interface Additions {
  /** Each is written unless the manifest has that key. */
  settings: Record<string, string | boolean | undefined>;
  cases: NewCase[];
}

/** Adds cases to a manifest, or makes it. All that it holds stays as it is, comments included. */
export function addToManifest(context: Context, path: string, { settings, cases }: Additions): void {
  editJsonFile(context, path, (given, object) => {
    const taken = new Set((Array.isArray(object.cases) ? object.cases : []).map((entry: Partial<NewCase>) => entry.id));
    const lines = cases.filter(({ id }) => !taken.has(id)).map(oneLine);
    let text = given;
    for (const [key, value] of Object.entries(settings)) {
      if (value !== undefined && !(key in object))
        text = appendMembersAt(text, [], [`"${key}": ${JSON.stringify(value)}`]);
    }
    if (!('cases' in object)) text = appendMembersAt(text, [], ['"cases": []']);
    return lines.length > 0 ? appendMembersAt(text, ['cases'], lines) : text;
  });
}
