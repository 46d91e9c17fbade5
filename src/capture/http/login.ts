import { RenderLoopError } from '../../base/errors.js';
import { decodeBytes } from '../../page/parse/decode.js';
import type { HttpRequest, HttpResponse } from './client.js';
import { type LoginForm, actionUrl, findLoginForm, sameControls } from './login-form.js';
import { refusalOn } from './login-refusal.js';

const MAX_REDIRECTS = 5;

type Step = Pick<HttpRequest, 'url' | 'label' | 'method' | 'body' | 'headers'>;
type Landing = HttpResponse & { url: string; redirected: boolean };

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
  send(step: Step): Promise<HttpResponse>;
  /** All its cookies, as a text that changes when they do. */
  cookies(): string;
}

/** Throws when the answer for a case's URL shows that the visitor is not logged in. */
export type LoginCheck = (place: { url: string; label: string }, response: HttpResponse) => void;

function redirectTarget({ status, location }: HttpResponse, from: string): URL | null {
  return status >= 300 && status < 400 && location !== null && URL.canParse(location, from)
    ? new URL(location, from)
    : null;
}

/** Only a login follows redirects, and only within its own origin: that is how a site says whether it worked. */
async function visit(visitor: Visitor, first: Step): Promise<Landing> {
  let step = first;
  for (let hops = 0; ; hops++) {
    const response = await visitor.send(step);
    const target = redirectTarget(response, step.url);
    if (target?.origin !== new URL(first.url).origin || hops === MAX_REDIRECTS)
      return { ...response, url: step.url, redirected: hops > 0 || target !== null };
    const repeats = response.status === 307 || response.status === 308;
    step = { ...(repeats && step), url: target.href, label: first.label };
  }
}

function submission(form: LoginForm, fields: Record<string, string>, [pageUrl, action]: [string, URL]): Step {
  const untouched = form.defaults.filter(([name]) => !Object.hasOwn(fields, name));
  const body = new URLSearchParams([...untouched, ...Object.entries(fields)]).toString();
  const posts = form.method.toUpperCase() === 'POST';
  if (!posts) action.search = body;
  const { origin, pathname, search } = new URL(pageUrl);
  const headers = { referer: origin + pathname + search, origin };
  return { url: action.href, headers, ...(posts && { method: 'POST', body }) };
}

/** Whether a URL is the login page, perhaps with more parameters, such as the page to return to. */
function isLoginPage(url: URL, login: URL): boolean {
  return (
    url.origin + url.pathname === login.origin + login.pathname &&
    [...login.searchParams].every(([name, value]) => url.searchParams.get(name) === value)
  );
}

function serverFault(subject: string, { status }: HttpResponse): string {
  return `${subject} answered with HTTP status ${status}. That is a fault of the server: look at its log.`;
}

/** Fetches the form and submits it as a browser would. */
export async function logIn(visitor: Visitor, login: LoginRequest): Promise<LoginCheck> {
  const { url, label, fields } = login;
  const names = Object.keys(fields);
  const failed = (why: string): RenderLoopError => new RenderLoopError('LOGIN', `Login failed at ${label}: ${why}`);
  const formOn = (page: HttpResponse): LoginForm | undefined =>
    findLoginForm(decodeBytes(page.body, page.contentType ?? ''), names, login.form);

  const page = await visit(visitor, { url, label });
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
  const answer = await visit(visitor, { ...submission(form, fields, [page.url, action]), label });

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
  return (place, response) => {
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
}
