/** A request, whichever server it came through. */
export interface Exchange {
  method: string;
  query: URLSearchParams;
  header(name: string): string | undefined;
  /** The address of the other end, where the server tells it. */
  peer?: string;
  body(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Calls the listener when the other end goes away, or at once if it has gone. */
  onHangUp(listener: () => void): void;
}

/** The writing end of a response that stays open. */
export interface Outlet {
  write(text: string): void;
  end(): void;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  /** A function opens a stream, and returns what to call when the other end goes away. */
  body: string | ((outlet: Outlet) => () => void);
}

export function jsonReply(status: number, value: object): Reply {
  return { status, headers: { 'content-type': 'application/json; charset=utf-8' }, body: JSON.stringify(value) + '\n' };
}

export function failure(status: number, error: string): Reply {
  return jsonReply(status, { ok: false, error });
}
