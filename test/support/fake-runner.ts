import { join } from 'node:path';
import { matchersFor } from '../../matchers/core/matchers.ts';
import { localChecker } from '../../matchers/local-checker.ts';
import { reportRun } from '../../reporter/finish.ts';
import { addTest, emptyRun } from '../../reporter/test-run.ts';

/** Requests and replies go through JSON, as they would between a browser and Node. */
const viaJson = (value) => JSON.parse(JSON.stringify(value));
const matchers = matchersFor(
  (host) => host,
  (host, request, attachments) => {
    const reply = localChecker(host, viaJson(request), attachments);
    return 'then' in reply ? reply.then(viaJson) : viaJson(reply);
  },
);

/** One run of one test file in a project, with the real matchers and reporter behind a `Host` of our own. */
export class FakeRunner {
  constructor(folder, { file = 'a.test.js', update = 'new', project } = {}) {
    // The config makes the folder a project, since the working directory is this repository.
    if (!folder.has('render-loop.config.json')) folder.write({ 'render-loop.config.json': {} });
    if (!folder.has(file)) folder.write({ [file]: '' });
    this.site = { file: join(folder.path, file), project, update, runner: 'fake' };
    this.run = emptyRun();
    this.tests = [];
    this.allPassed = true;
  }

  /** Runs a test until it passes or has no retry left. Answers 'passed', or the message of its last failure. */
  async test(name, body, { retries = 0 } = {}) {
    const id = String(this.tests.push(name));
    const posted = [];
    for (let retry = 0; ; retry++) {
      const failure = await this.attempt({ name, id, attempt: retry }, body, posted);
      if (failure && retry < retries) continue;
      addTest(this.run, posted, { retry, passed: !failure });
      this.allPassed &&= !failure;
      return failure ?? 'passed';
    }
  }

  /** Ends the run, and answers what the reporter printed. A `filtered` run may have left tests out. */
  finish({ filtered = false } = {}) {
    const complete =
      this.allPassed && !filtered
        ? [{ path: this.site.file, project: this.site.project ?? '', tests: this.tests }]
        : [];
    let printed = '';
    reportRun({ ...this.run, complete }, { write: (text) => (printed += text) });
    return printed;
  }

  async attempt(test, body, posted) {
    const atEnd = [];
    const hostWith = (modifier) => ({
      site: { ...this.site, test, modifier },
      fileRun: this,
      report: (outcome, root) => posted.push({ outcome, root, retry: test.attempt }),
      atTestEnd: (check) => atEnd.push(check),
    });
    const assertions = (received, modifier) => {
      const judge = ({ pass, message }) => {
        if (pass === (modifier === 'not')) throw new Error(message());
      };
      const call = (matcher, args) => {
        const result = matcher.call(hostWith(modifier), received, ...args);
        return 'then' in result ? result.then(judge) : judge(result);
      };
      return Object.fromEntries(
        Object.entries(matchers).map(([name, matcher]) => [name, (...args) => call(matcher, args)]),
      );
    };
    try {
      await body((received) => ({ ...assertions(received), not: assertions(received, 'not') }), test.attempt);
      for (const check of atEnd) check();
      return undefined;
    } catch (error) {
      return error.message;
    }
  }
}
