/** Makes the checks of browser tests. Vitest guards no custom command, so the page is not trusted with any path or mode. */
import type { CheckMessage } from '../matchers/browser/protocol.js';
import type { CheckReply } from '../matchers/core/host.js';
import { localChecker } from '../matchers/local-checker.js';
import { postedRoot, runnerId, updateMode } from '../matchers/runner-process.js';
import { usageError } from '../src/base/errors.js';
import type { CheckRequest } from '../src/operations/check/request.js';
import { providerRefusal, withValues } from './browser-values.js';
import type { CommandContext } from './vitest-shapes.js';

const underWay = new Map<string, AbortController>();
/** The latest run of each test file in each project. */
const fileRuns = new Map<string, { id: string }>();

function fileRunOf(key: string, id: string): object {
  if (fileRuns.get(key)?.id !== id) fileRuns.set(key, { id });
  return fileRuns.get(key)!;
}

function refusalOf({ project }: CommandContext, { received, before }: CheckRequest): string | undefined {
  const configs = [project.config, project.vitest.config];
  if (configs.some(({ api, browser }) => api?.allowWrite === false || browser?.api?.allowWrite === false)) {
    return 'Vitest lets browser tests write no files here, as when its server is open to the network. If you trust that network, set api.allowWrite: true (in Vitest 4 also browser.api.allowWrite).';
  }
  const fetches = [received, before].some((sent) => typeof sent === 'object' && ('url' in sent || 'suiteCase' in sent));
  return fetches ? 'A browser test cannot have Node fetch a page. Move the test to a Node project.' : undefined;
}

export async function checkForBrowser(context: CommandContext, message: CheckMessage): Promise<CheckReply> {
  const { testPath: file = '', project } = context;
  if (!project.vitest.state.filesMap.has(file)) throw usageError(`${file} is no test file of this run.`);
  const refusal = providerRefusal(context) ?? refusalOf(context, message.request) ?? message.request.refusal;
  const request: CheckRequest = {
    ...message.request,
    file,
    project: project.name,
    runner: runnerId(false),
    update: message.request.update === 'none' ? 'none' : updateMode(project.vitest.snapshot.options.updateSnapshot),
    refusal,
  };
  const host = { site: request, fileRun: fileRunOf(`${project.name} ${file}`, message.fileRun) };
  const controller = new AbortController();
  underWay.set(message.id, controller);
  try {
    const reply = await withValues(context, refusal ? [] : message.values, (handles) =>
      localChecker(host, request, { handles, signal: controller.signal }),
    );
    return { ...reply, root: postedRoot(reply.root) };
  } finally {
    underWay.delete(message.id);
  }
}

export function abortCheck(id: string): void {
  underWay.get(id)?.abort(usageError('The test ended before its check did.'));
}
