// Requests and replies in a form that is the same for Node's servers and for fetch handlers.

/** A request, whichever server it came through. */
export interface IncomingRequest {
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
export interface EventStream {
  write(text: string): void;
  end(): void;
}

/** Starts writing to a stream, and returns what to call when the other end goes away. */
export type OpenStream = (stream: EventStream) => () => void;

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string | OpenStream;
}

export function jsonReply(status: number, value: object): Reply {
  return { status, headers: { 'content-type': 'application/json; charset=utf-8' }, body: JSON.stringify(value) + '\n' };
}

export function errorReply(status: number, error: string): Reply {
  return jsonReply(status, { ok: false, error });
}
