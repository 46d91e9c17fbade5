/** A canvas is read as it is, an element is drawn, and a data URL or a Blob is sent unchanged. */
export type Captured = HTMLCanvasElement | OffscreenCanvas | Element | Blob | string;

/** Makes the picture for a request's parameters. Returning `undefined` leaves it to the built-in capture. */
export type Capture = (params: Record<string, string>) => Captured | undefined | Promise<Captured | undefined>;

export interface ClientOptions {
  /** The origin or the full route of the relay. Default: `/api/dev-screenshot` on the page's own origin. */
  url?: string;
  /** The element to capture when a request has no `selector` parameter. Default: the whole page. */
  selector?: string;
  /** A selector that must match before anything is captured, unless a request has a `waitFor` parameter. */
  waitFor?: string;
  capture?: Capture;
}
