import type { Context } from '../../config/context.js';
import { checkLabel } from '../../suite/browser-keys.js';
import { type CheckInput, type Plan, originOf, whenAwaited } from './plan.js';
import type { SuiteCaseRequest } from './request.js';

/** One test of `goldenSuite` */
export function planSuiteCase(context: Context, input: CheckInput, wanted: SuiteCaseRequest): Plan {
  const { request, fileRun, signal } = input;
  const suite = fileRun.suite(context, wanted);
  const entry = suite.manifest.cases.find(({ id }) => id === wanted.id);
  if (!entry?.checks.includes(wanted.check)) {
    const problem = `the case ${JSON.stringify(checkLabel(wanted.id, wanted.check))} went away during the run. Run the tests again.`;
    throw context.files.contentError(wanted.manifest, problem);
  }
  const origin = originOf(context.project.root, request);
  const run: Plan['run'] = () =>
    whenAwaited(input, async () => {
      const { outcome, added } = await suite.check(entry, { update: request.update, origin, signal }, wanted.check);
      const names = new Map(added.length > 0 ? suite.cases.map(({ id, name }) => [id, name]) : []);
      const nameOf = (id: string | undefined): string => (id === undefined ? suite.path : names.get(id)!);
      return { outcome, masksAdded: added.map((found) => ({ ...found, to: nameOf(found.case) })) };
    });
  return { name: entry.name, suite: suite.path, run };
}
