/** Sends a form as a browser does, for the login and for the cases of a suite. */
import { randomUUID } from 'node:crypto';
import { didYouMean } from '../../base/did-you-mean.js';
import { RenderLoopError } from '../../base/errors.js';
import { encodeFormData, formEncoding } from '../../page/parse/form-data.js';
import { decodeBytes } from '../../page/parse/decode.js';
import type { HttpRequest, HttpResponse } from './client.js';
import { type Form, actionUrl, findForm } from './find-form.js';

const MAX_REDIRECTS = 5;

export type Step = Pick<HttpRequest, 'url' | 'label' | 'method' | 'body' | 'headers'>;
export type Send = (step: Step) => Promise<HttpResponse>;

/** The last answer of a row of redirects. */
export interface Landing extends HttpResponse {
  url: string;
  redirected: boolean;
  /** A redirect led to it with a GET, so it can be fetched again without sending the form. */
  isRepeatable: boolean;
}

/** A list is for a field with several values. True and false tick and clear a checkbox. */
export type FieldValues = Record<string, string | number | boolean | (string | number)[]>;

export interface Submission {
  /** A selector for the form. */
  form?: string;
  fields: FieldValues;
}

export function redirectTarget({ status, location }: HttpResponse, from: string): URL | null {
  return status >= 300 && status < 400 && location !== null && URL.canParse(location, from)
    ? new URL(location, from)
    : null;
}

/** Follows redirects within the origin, except those with a status among `wanted`. */
export async function follow(send: Send, first: Step, wanted: number[] = []): Promise<Landing> {
  let step = first;
  for (let hops = 0; ; hops++) {
    const response = await send(step);
    const target = redirectTarget(response, step.url);
    if (target?.origin !== new URL(first.url).origin || hops === MAX_REDIRECTS || wanted.includes(response.status)) {
      const isRepeatable = hops > 0 && !step.method;
      return { ...response, url: step.url, redirected: hops > 0 || target !== null, isRepeatable };
    }
    const repeats = response.status === 307 || response.status === 308;
    step = { ...(repeats && step), url: target.href, label: first.label };
  }
}

function entriesOf(form: Form, fields: FieldValues): [string, string][] {
  // Only one button is pressed.
  const pressesOther = form.buttons.some((name) => Object.hasOwn(fields, name));
  const untouched = form.defaults.filter(
    ([name]) => !Object.hasOwn(fields, name) && !(pressesOther && form.buttons.includes(name)),
  );
  const typed = Object.entries(fields).flatMap(([name, value]): [string, string][] => {
    const box = form.checkboxes.get(name);
    if (typeof value !== 'boolean' || !box) return [value].flat().map((one) => [name, String(one)]);
    // A hidden field of the same name stands for "not ticked".
    return [...box.hidden, ...(value ? [box.value] : [])].map((one) => [name, one]);
  });
  return [...untouched, ...typed].map(([name, value]) => [name, value.replace(/\r\n?|\n/g, '\r\n')]);
}

function multipart(entries: [string, string][]): Pick<Step, 'body' | 'headers'> {
  const boundary = `render-loop-${randomUUID()}`;
  const parts = entries.map(([name, value]) => {
    const quoted = name.replace(/["\r\n]/g, encodeURIComponent);
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"\r\n\r\n${value}\r\n`;
  });
  return {
    body: `${parts.join('')}--${boundary}--\r\n`,
    headers: { 'content-type': `multipart/form-data; boundary=${boundary}` },
  };
}

/** The request that pressing Enter in a form makes. */
export function formRequest(form: Form, fields: FieldValues, { page, action }: { page: Landing; action: URL }): Step {
  const entries = entriesOf(form, fields);
  const query = encodeFormData(entries, formEncoding(form.charsets, page));
  const { origin, pathname, search } = new URL(page.url);
  const headers = { referer: origin + pathname + search, origin };
  if (form.method.toUpperCase() !== 'POST') {
    action.search = query;
    return { url: action.href, headers };
  }
  const content = form.isMultipart ? multipart(entries) : { body: query };
  return { url: action.href, method: 'POST', body: content.body, headers: { ...headers, ...content.headers } };
}

/** The request that submits a form of this page. Throws, with nothing sent, if the page has no such form. */
export function submissionOn(page: Landing, { form: selector, fields }: Submission, label: string): Step {
  const names = Object.keys(fields);
  const failed = (why: string): Error => new RenderLoopError('HTTP', `Cannot submit a form of ${label}: ${why}`);
  if (page.status >= 300) throw failed(`that page answered with HTTP status ${page.status}.`);
  const form = findForm(decodeBytes(page.body, page.contentType ?? ''), names, selector);
  if (!form) {
    const wanted = selector ? `matches ${JSON.stringify(selector)}` : `has the fields ${names.join(', ')}`;
    throw failed(`no form on that page ${wanted}. Check "submit" in the manifest.`);
  }
  const known = [...new Set(form.names)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const guess = didYouMean(unknown, known);
    throw failed(`it has no field ${JSON.stringify(unknown)}.${guess} Its fields are ${known.join(', ')}.`);
  }
  const action = actionUrl(form, page.url);
  if (action?.origin !== new URL(page.url).origin) throw failed('its action leads to another site, so it is not sent.');
  return { ...formRequest(form, fields, { page, action }), label };
}
