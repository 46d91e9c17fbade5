/** Makes the checks of browser tests. Vitest guards no custom command, so the page is not trusted with any path or mode. */
import { type CheckMessage, LENT_ELEMENTS, type WireValue } from '../matchers/browser/protocol.js';
import type { CheckReply } from '../matchers/core/host.js';
import { localChecker } from '../matchers/local-checker.js';
import { postedRoot, runnerId, updateMode } from '../matchers/runner-process.js';
import { usageError } from '../src/base/errors.js';
import type { Handle } from '../src/capture/browser/target.js';
import type { CheckRequest } from '../src/operations/check/request.js';
import type { CommandContext } from './vitest-shapes.js';

const underWay = new Map<string, AbortController>();
/** The latest run of each test file in each project. */
const fileRuns = new Map<string, { id: string }>();

function fileRunOf(key: string, id: string): object {
  if (fileRuns.get(key)?.id !== id) fileRuns.set(key, { id });
  return fileRuns.get(key)!;
}

function refusalOf({ provider, project }: CommandContext, { received, before }: CheckRequest): string | undefined {
  if (provider.name !== 'playwright') {
    return `In browser mode, render-loop needs the Playwright provider, and this project uses ${provider.name}. Install @vitest/browser-playwright, and set browser.provider: playwright().`;
  }
  const configs = [project.config, project.vitest.config];
  if (configs.some(({ api, browser }) => api?.allowWrite === false || browser?.api?.allowWrite === false)) {
    return 'Vitest lets browser tests write no files here, as when its server is open to the network. If you trust that network, set api.allowWrite: true (in Vitest 4 also browser.api.allowWrite).';
  }
  const fetches = [received, before].some((sent) => typeof sent === 'object' && ('url' in sent || 'suiteCase' in sent));
  return fetches ? 'A browser test cannot have Node fetch a page. Move the test to a Node project.' : undefined;
}

/** Lends `use` what the values stand for: the test's frame, element handles, bytes and data. */
export async function withValues<T>(
  context: CommandContext,
  values: WireValue[],
  use: (values: unknown[]) => T | Promise<T>,
): Promise<T> {
  const handles: Handle<unknown>[] = [];
  const fromWire = async (value: WireValue): Promise<unknown> => {
    if ('base64' in value) return Buffer.from(value.base64, 'base64');
    if ('page' in value) return context.frame();
    if (!('element' in value)) return value.json;
    const handle = await (await context.frame()).evaluateHandle(`${LENT_ELEMENTS}[${Number(value.element)}]`);
    handles.push(handle);
    return handle;
  };
  try {
    return await use(await Promise.all(values.map(fromWire)));
  } finally {
    for (const handle of handles) handle.dispose().catch(() => {});
  }
}

export async function checkForBrowser(context: CommandContext, message: CheckMessage): Promise<CheckReply> {
  const { testPath: file = '', project } = context;
  if (!project.vitest.state.filesMap.has(file)) throw usageError(`${file} is no test file of this run.`);
  const refusal = refusalOf(context, message.request) ?? message.request.refusal;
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
