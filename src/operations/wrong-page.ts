/** Signs that what was read is not the page that the user means. */
import { isLoginForm } from '../capture/http/login-page.js';
import { withoutCredentials } from '../capture/http/url-guard.js';
import { errorText } from '../capture/visit/page-errors.js';
import { withoutQuery } from '../capture/visit/traffic.js';
import type { Visit } from '../capture/visit/visit.js';
import type { Context } from '../config/context.js';
import { emptyMountPoint } from '../page/app-shell.js';
import type { PreparedPage } from '../page/prepare.js';
import { attributeOf } from '../page/tree/tree.js';
import type { PageInput } from './page-source.js';

export function warnOfLoginForm({ warn }: Context, { request, from }: PageInput, { view }: PreparedPage): void {
  if (!('http' in from) || from.http.status !== undefined || !isLoginForm(view.page.document, request.url)) return;
  warn(
    `${withoutCredentials(request.url)} shows a login form. If you mean the page behind it, ` +
      'log in with the "login" of a suite (--suite NAME), or pass a session in RENDERLOOP_COOKIE.',
  );
}

/** For a page that is about to become a reference. */
export function warnOfWrongPage(context: Context, input: PageInput, page: PreparedPage, visit?: Visit): void {
  warnOfLoginForm(context, input, page);
  const url = withoutCredentials(input.request.url);
  if (visit?.redirect) context.warn(`${url} redirects, so this is the page at ${withoutQuery(visit.captured.url)}.`);
  const exception = visit?.errors.find(({ kind }) => kind === 'exception');
  if (exception) context.warn(`${url} fails already, which a recheck will not repeat: ${errorText(exception)}`);
  const isServed = page.captured.source === 'http' && !page.rules.allowBlank;
  const mount = isServed ? emptyMountPoint(page.view.page.document) : undefined;
  if (!mount) return;
  const id = attributeOf(mount, 'id');
  context.warn(`${url} leaves ${id ? `#${id}` : mount.name} for a script to fill. To check that too, add --browser.`);
}
