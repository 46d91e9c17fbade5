import { RenderLoopError, usageError } from '../../base/errors.js';

const WHY_NOT = {
  not: 'cannot be used with .not: that a page differs from its golden in some way proves nothing. Assert what it should be.',
  poll: 'cannot be used with expect.poll, which would record the first value, such as "Loading". Wait for the page, then check it once.',
};

export function modifierError(matcher: string, modifier: keyof typeof WHY_NOT): RenderLoopError {
  return usageError(`${matcher} ${WHY_NOT[modifier]}`);
}
