// Shorthands for tests of style goldens.
import { FakeRunner } from './fake-runner.ts';

export const css = (rules, body) => `<style>${rules}</style>${body}`;

/** Checks the styles of a page in a run of its own. Answers 'passed', or the failure. */
export function checkStyles(app, received, { name = 'page', update, ...options } = {}) {
  return new FakeRunner(app, { update }).test('t', (that) => that(received).toMatchGoldenStyles(name, options));
}
