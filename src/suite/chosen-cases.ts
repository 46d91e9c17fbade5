import { didYouMean } from '../base/did-you-mean.js';
import { usageError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import type { Case, Manifest } from './manifest.js';
import { isPlainGet } from './requests.js';
import { hasSession } from './samples.js';

/** The cases with these ids, in the order of the manifest. With no id, all. A golden's name does as well as its id. */
export function chosenCases({ files }: Context, { cases, path }: Manifest, ids: string[] = []): Case[] {
  if (ids.length === 0) return cases;
  const chosen = ids.map((id) => {
    const found = cases.find((entry) => entry.id === id) ?? cases.find((entry) => entry.name === id);
    if (found) return found;
    const known = cases.map((entry) => entry.id);
    throw usageError(`${files.display(path)} has no case ${JSON.stringify(id)}.${didYouMean(id, known)}`);
  });
  return cases.filter((entry) => chosen.includes(entry));
}

/** In a session the other pages are visited too, as a whole run visits them. No form or POST is sent unless it is chosen. */
export function casesToFetch(context: Context, manifest: Manifest, chosen: Case[]): Case[] {
  const { cases } = manifest;
  if (chosen.length === cases.length || !hasSession(context, manifest)) return chosen;
  const earlier = cases.slice(0, cases.indexOf(chosen.at(-1)!));
  const unsent = earlier.filter((entry) => entry.submit && !chosen.includes(entry)).map(({ id }) => id);
  if (unsent.length > 0) {
    context.warn(`No form is submitted for ${unsent.join(', ')}. Name that too if a later page shows what it did.`);
  }
  return cases.filter((entry) => chosen.includes(entry) || isPlainGet(entry));
}
