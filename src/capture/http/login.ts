import { RenderLoopError } from '../../base/errors.js';
import { decodeBytes } from '../../page/parse/decode.js';
import type { HttpResponse } from './client.js';
import { type Form, actionUrl, findForm, sameControls } from './find-form.js';
import { refusalOn } from './login-refusal.js';
import { type Send, follow, formRequest, redirectTarget } from './submit-form.js';

export interface LoginRequest {
  /** The page with the form. */
  url: string;
  /** What messages call that page. */
  label: string;
  fields: Record<string, string>;
  /** A selector for the form. */
  form?: string;
  /** A selector for something that the page after a good login shows. */
  expect?: string;
}

/** Sends requests and keeps their cookies. */
export interface Visitor {
  send: Send;
  /** All its cookies, as a text that changes when they do. */
  cookies(): string;
}

/** Throws when the answer for a case's URL shows that the visitor is not logged in. */
export type LoginCheck = (place: { url: string; label: string }, response: HttpResponse) => void;

/** Whether a URL is the login page, perhaps with more parameters, such as the page to return to. */
export function isLoginPage(url: URL, login: URL): boolean {
  return (
    url.origin + url.pathname === login.origin + login.pathname &&
    [...login.searchParams].every(([name, value]) => url.searchParams.get(name) === value)
  );
}

function serverFault(subject: string, { status }: HttpResponse): string {
  return `${subject} answered with HTTP status ${status}. That is a fault of the server: look at its log.`;
}

/** Fetches the form and submits it as a browser would. Its redirects say whether it worked, and end at `landing`. */
export async function logIn(visitor: Visitor, login: LoginRequest): Promise<{ check: LoginCheck; landing: string }> {
  const { url, label, fields } = login;
  const names = Object.keys(fields);
  const failed = (why: string): RenderLoopError => new RenderLoopError('LOGIN', `Login failed at ${label}: ${why}`);
  const formOn = (page: HttpResponse): Form | undefined =>
    findForm(decodeBytes(page.body, page.contentType ?? ''), names, login.form);

  const page = await follow(visitor.send, { url, label });
  if (page.status >= 500) throw failed(serverFault('that page', page));
  const form = formOn(page);
  if (!form) {
    const wanted = login.form ? `matches ${JSON.stringify(login.form)}` : `has the fields ${names.join(', ')}`;
    throw failed(`no form on that page (HTTP status ${page.status}) ${wanted}. Check "login" in the manifest.`);
  }
  const action = actionUrl(form, page.url);
  if (!action) throw failed('the action of the form is no URL. Check the page.');
  const strangers = names.filter((name) => !form.names.includes(name));
  const advice =
    strangers.length > 0
      ? `The form has no field ${strangers.join(' or ')}. Its fields are ${[...new Set(form.names)].join(', ')}.`
      : `Check the values of ${names.join(', ')}.`;
  const cookiesBefore = visitor.cookies();
  const answer = await follow(visitor.send, { ...formRequest(form, fields, { page, action }), label });

  if (answer.status >= 500) {
    // The query, and a session id after a semicolon, may be secret.
    const path = new URL(answer.url).pathname.split(';')[0];
    throw failed(serverFault(answer.redirected ? `the form led on to ${path}, which` : path!, answer));
  }
  const again = formOn(answer);
  if (again && names.every((name) => again.names.includes(name) || strangers.includes(name)))
    throw failed(`the login form came back. ${advice}`);
  // A landing page may well be missing after a good login; the answer to the form itself may not.
  if (answer.status >= 400 && !(answer.redirected && answer.status === 404))
    throw failed(`the server answered with HTTP status ${answer.status}. ${advice}`);
  const refusal = refusalOn(decodeBytes(answer.body, answer.contentType ?? ''), login.expect);
  if (refusal) throw failed(`${refusal}. ${advice}`);
  if (visitor.cookies() === '') throw failed(`the server set no cookie. ${advice}`);

  // Most sites issue a new cookie at a login. Without that sign, a page that asks for one means that it never worked.
  const confirmed = visitor.cookies() !== cookiesBefore;
  const check: LoginCheck = (place, response) => {
    const target = redirectTarget(response, place.url);
    if (!confirmed && target && isLoginPage(target, new URL(url)))
      throw failed(`${place.label} still redirects to the login page. ${advice}`);
    const shown = response.status < 300 && new URL(place.url).href !== new URL(url).href ? formOn(response) : undefined;
    if (!shown || !sameControls(shown, form)) return;
    if (!confirmed) throw failed(`${place.label} still shows the login form. ${advice}`);
    throw new RenderLoopError(
      'HTTP',
      `${place.label} shows the login form (login expired?). Check that this user may see it, and that no case logs out.`,
    );
  };
  return { check, landing: answer.url };
}
