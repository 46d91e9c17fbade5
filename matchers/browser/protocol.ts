/** What the matchers in a browser and the plugin's commands in Node say to each other. All of it is JSON. */
import type { ErrorCode } from '../../src/base/errors.js';
import type { CheckRequest } from '../../src/operations/check/request.js';
import type { CheckReply } from '../core/host.js';

/** The name of a list on the test's window, where Node finds the elements that a message refers to. */
export const LENT_ELEMENTS = '__renderLoopElements';

/** What a handle of a request stands for. `element` is an index of the lent elements. */
export type WireValue = { page: true } | { element: number } | { base64: string } | { json: unknown };

export interface CheckMessage {
  /** Tells this check from all others of its test file. */
  id: string;
  /** Differs each time the test file is run. */
  fileRun: string;
  request: CheckRequest;
  values: WireValue[];
}

/** A call of one of the library's functions that read styles. `values` are its pages. */
export interface LibraryMessage {
  name: 'freezePage' | 'compareStyles';
  values: WireValue[];
  options: unknown;
}

export type LibraryReply = { result: unknown } | { error: { code: ErrorCode; message: string } };

/** As the browser sees them. In Node, each takes Vitest's context first. */
export interface Commands {
  /** The reply's root is as the reporter is told it. */
  renderLoopCheck(this: void, message: CheckMessage): Promise<CheckReply>;
  renderLoopCall(this: void, message: LibraryMessage): Promise<LibraryReply>;
  /** The test has ended, so this check must write nothing. */
  renderLoopAbort(this: void, id: string): Promise<void>;
}
