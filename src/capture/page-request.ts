import type { CapturedPage } from '../page/view/captured-page.js';

/** What makes a page this page and no other. */
export interface PageRequest {
  url: string;
  /** Default: GET, or POST when there is a body. */
  method?: string;
  body?: string;
}

/** One way to get a page: over HTTP, from a tab, or from standard input. */
export type PageReader = (request: PageRequest) => Promise<CapturedPage>;
