/** What went wrong, for programs. A code keeps its meaning in every release. */
export type ErrorCode =
  | 'USAGE'
  | 'NOT_A_PAGE'
  | 'EMPTY_PAGE'
  | 'BAD_SELECTOR'
  | 'NO_MATCH'
  | 'TOO_LARGE'
  | 'TOO_NOISY'
  | 'BAD_IMAGE'
  | 'BAD_FILE'
  | 'NEWER_FORMAT'
  | 'FILE_ACCESS'
  | 'NAME_CLASH'
  | 'NO_REFERENCE'
  | 'URL_REFUSED'
  | 'HTTP'
  | 'LOGIN'
  | 'BROWSER'
  | 'RELAY'
  | 'GIT';

/** Misuse or bad input. The message says what happened, where, and what to do next. */
export class RenderLoopError extends Error {
  override readonly name: string = 'RenderLoopError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** By name, because the ESM and CommonJS builds and each test sandbox have their own class. */
export function isRenderLoopError(error: unknown): error is RenderLoopError {
  return (error as Error | null)?.name === 'RenderLoopError';
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return (error as Error | null)?.message ?? String(error);
}

/** The `code` of anything thrown, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}

/** The error for a call or a command that was used wrongly. */
export function usageError(message: string): RenderLoopError {
  return new RenderLoopError('USAGE', message);
}

/** The result of some work, or the error of ours that it threw. Any other error is a bug, and is thrown on. */
export function attempt<T>(work: () => T): T | RenderLoopError {
  try {
    return work();
  } catch (error) {
    return ownError(error);
  }
}

/** For `catch`: gives back an error of ours, and throws any other. */
export function ownError(error: unknown): RenderLoopError {
  if (isRenderLoopError(error)) return error;
  throw error;
}
