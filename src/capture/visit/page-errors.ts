import { RenderLoopError } from '../../base/errors.js';

/** What a page complained of while it rendered. */
export interface PageError {
  kind: 'exception' | 'console';
  message: string;
  /** The file, with its line if it is a script. */
  source?: string;
}

/** What differs between two loads of one page: queries, build hashes, ids, times and long numbers. */
const VARYING = [
  /(?<=\S)\?\S+/g,
  /(?<=[-.])[\w-]{8,}(?=\.(?:m?js|css)\b)/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
  /\b(?=[a-z]*\d)[a-z\d]{8,}\b/gi,
  /\d+(?:[-:.,/T]\d+)+Z?|\d{4,}|\d+ ?ms\b/g,
];

function identityOf({ kind, message }: PageError): string {
  return `${kind} ${VARYING.reduce((text, pattern) => text.replace(pattern, '*'), message)}`;
}

/** The errors of `after` that `before` did not have, each once. An edit moves lines, so the source does not count. */
export function newErrors(before: PageError[], after: PageError[]): PageError[] {
  const known = new Set(before.map(identityOf));
  return after.filter((error) => {
    const identity = identityOf(error);
    const isNew = !known.has(identity);
    known.add(identity);
    return isNew;
  });
}

export function errorText({ kind, message, source }: PageError): string {
  return `${kind === 'exception' ? 'Uncaught' : 'Console:'} ${message}${source ? ` (${source})` : ''}`;
}

/** A sentence to add to the message about a page that did not render. Empty if it had no error. */
export function errorNote(errors: PageError[]): string {
  const telling = errors.find(({ kind }) => kind === 'exception') ?? errors[0];
  return telling ? ` The page reported: ${errorText(telling)}` : '';
}

/** Adds that sentence to the error for a page that is empty, or lacks its root. */
export function withErrorNote(error: RenderLoopError, errors: PageError[]): RenderLoopError {
  if (error.code !== 'EMPTY_PAGE' && error.code !== 'NO_MATCH') return error;
  return new RenderLoopError(error.code, error.message + errorNote(errors));
}
