import { type HttpOptions, fetchPage } from '../capture/http/client.js';
import { guardUrl } from '../capture/http/url-guard.js';
import type { PageReader, PageRequest } from '../capture/page-request.js';
import type { Context } from '../config/context.js';
import type { Rules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { type TabRequest, tabPage } from '../relay/request.js';

/** Where an operation gets its page: from the server, from the open browser tab, or from the caller. */
export type PageOrigin = { http: HttpOptions } | { tab: TabRequest } | { read: PageReader };

/** The page that an operation is about. */
export interface PageInput {
  request: PageRequest;
  from: PageOrigin;
  /** Default: the project's. */
  rules?: Rules;
}

export function rulesOf(context: Context, { rules }: Pick<PageInput, 'rules'>): Rules {
  return rules ?? context.project.rules;
}

/** Throws for a URL that would not be fetched, without sending anything. */
export function guardOrigin(context: Context, { request, from }: PageInput): void {
  if ('http' in from) guardUrl(context, { ...from.http, url: request.url });
  if ('tab' in from) guardUrl(context, { ...from.tab, url: from.tab.relay });
}

export function readPage(context: Context, input: PageInput): Promise<CapturedPage> {
  const { request, from } = input;
  if ('read' in from) return from.read(request);
  if ('tab' in from) return tabPage(context, from.tab);
  return fetchPage(context, { maxBytes: rulesOf(context, input).limits?.maxBytes, ...from.http, ...request });
}
