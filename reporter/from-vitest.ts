import { CHANNEL, type Posted } from '../src/store/runs/run-channel.js';
import { type TestRun, addTest, emptyRun } from './test-run.js';

type Meta = { [CHANNEL]?: Posted[]; typecheck?: boolean } | undefined;

interface Named {
  name: string;
  parent: (Named & { type: 'suite' }) | { type: 'module' };
}

interface TestCase extends Named {
  meta(): unknown;
  result(): { state: string };
  diagnostic(): { retryCount: number } | undefined;
  options: { fails?: boolean };
}

export interface TestModule {
  moduleId: string;
  project: { name: string };
  state(): string;
  meta?(): unknown;
  errors(): readonly unknown[];
  children: { allTests(): Iterable<TestCase> };
}

function fullName({ name, parent }: Named): string {
  return parent.type === 'suite' ? `${fullName(parent)} ${name}` : name;
}

export function fromVitest(modules: readonly TestModule[], sound: boolean): TestRun {
  const run = emptyRun();
  for (const module of modules) {
    const tests = [...module.children.allTests()];
    for (const entry of (module.meta?.() as Meta)?.[CHANNEL] ?? []) run.posted.push(entry);
    for (const test of tests) {
      const attempt = { retry: test.diagnostic()?.retryCount ?? 0, passed: test.result().state === 'passed' };
      addTest(run, (test.meta() as Meta)?.[CHANNEL] ?? [], attempt);
    }
    // A test that is meant to fail may stop before its matcher.
    const allRan = tests.every((test) => test.result().state === 'passed' && !test.options.fails);
    // Under --typecheck, a test passes without having run.
    const executed = tests.length > 0 && !(module.meta?.() as Meta)?.typecheck;
    if (sound && executed && allRan && module.state() === 'passed' && module.errors().length === 0) {
      run.complete.push({ path: module.moduleId, project: module.project.name, tests: tests.map(fullName) });
    }
  }
  return run;
}
