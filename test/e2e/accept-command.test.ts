// The command that a failure prints takes that golden and no other.
import { expect, test } from 'vitest';
import { acceptCommands, golden, goldensIn, pageTest, paste, reportingProject } from '../support/any-runner.ts';

const TWICE =
  "test('total', () => { for (const text of ['one', 'two']) expect('<p>' + text + '</p>').toMatchGolden(); });";
const HARD_TITLE = "it's $5 & 100% `off`! (%PATH%) ^_^";
/** Nothing on which sh or cmd.exe would act: plain words, or double quotes around text with no variable. */
const PORTABLE = /^npx render-loop accept (?:[\w./-]+|"[^"$`\\%!]+")$/;

test.for(['vitest-4', 'jest-30', 'playwright'])('%s', async (runner) => {
  const wanted = [
    'golden/cart.test.js/total.html',
    'golden/app/[id]/page.test.js/shows it.html',
    `golden/app/(shop)/$slug.test.js/${HARD_TITLE}.html`,
  ];
  const neighbours = ['golden/cart.test.js/total.2.html', 'golden/mini-cart.test.js/total.html'];
  const app = reportingProject(runner, {
    'cart.test.js': TWICE,
    'mini-cart.test.js': pageTest('total'),
    'app/[id]/page.test.js': pageTest('shows it'),
    'app/(shop)/$slug.test.js': pageTest(HARD_TITLE),
    ...Object.fromEntries([...wanted, ...neighbours].map((path) => [path, golden('old')])),
  });
  const commands = acceptCommands((await app.test()).output);
  expect(commands).toHaveLength(4);
  expect(commands.filter((command) => !PORTABLE.test(command))).toEqual([]);

  for (const [index, part] of ['golden/cart.', '[id]', '(shop)'].entries()) {
    const before = goldensIn(app);
    const command = commands.find((candidate) => candidate.includes(part));
    expect(await paste(app, command)).toMatchObject({ code: 0 });
    expect(goldensIn(app)).toEqual({ ...before, [wanted[index]]: golden(index === 0 ? 'one' : 'Hi') });
  }
});
