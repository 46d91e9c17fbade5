/** From the entries of a manifest to plain requests. */
import type { HttpOptions } from '../capture/http/client.js';
import type { LoginRequest } from '../capture/http/login.js';
import type { SessionRequest } from '../capture/http/session.js';
import type { Submission } from '../capture/http/submit-form.js';
import type { Pairs } from '../config/schemas.js';
import type { Case, Login } from './manifest.js';
import { Templates } from './templates.js';

/** What the caller adds to every request of a suite. */
export interface SharedRequest extends HttpOptions {
  method?: string;
  body?: string;
}

/** A case's data as a form, or as JSON where its headers say so. */
function encode(templates: Templates, data: Pairs, headers: Record<string, string>): string {
  const filled = templates.fillAll(data);
  const json = Object.entries(headers).some(([name, value]) => /^content-type$/i.test(name) && /json/i.test(value));
  if (!json) return new URLSearchParams(filled).toString();
  return JSON.stringify(data, (key, value: unknown) => (typeof value === 'string' ? filled[key] : value));
}

/** Such a case can be fetched again with no harm. */
export function isPlainGet({ method, data, submit }: Case, shared: SharedRequest = {}): boolean {
  return !submit && data === undefined && !shared.body && /^(?:get)?$/i.test(method ?? shared.method ?? '');
}

export function submissionOf(templates: Templates, { form, fields }: Submission): Submission {
  const filled = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === 'boolean' ? value : [value].flat().map((one) => templates.fill(one)),
  ]);
  return { form, fields: Object.fromEntries(filled) as Submission['fields'] };
}

export function caseRequest(templates: Templates, entry: Case, shared: SharedRequest): SessionRequest {
  const { url, method, data, status, rules } = entry;
  const headers = { ...shared.headers, ...templates.fillAll(entry.headers ?? {}) };
  const body = typeof data === 'object' ? encode(templates, data, headers) : data && templates.fill(data);
  // A case that has a method or data of its own takes neither from the caller.
  const own = method === undefined && body === undefined ? {} : { method, body };
  return {
    ...shared,
    ...templates.locate(url),
    ...own,
    headers,
    status: status ?? shared.status,
    maxBytes: rules.limits?.maxBytes ?? shared.maxBytes,
    redact: (location) => templates.withoutSecrets(location, url),
  };
}

export function loginRequest(templates: Templates, login: Login): LoginRequest {
  return { ...login, ...templates.locate(login.url), fields: templates.fillAll(login.fields) };
}
