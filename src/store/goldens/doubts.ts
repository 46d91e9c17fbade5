/** Finds the goldens that a run of their test file says nothing about, since another machine may check them. */
import { baseName, kindOfFile, kindOfOutcome } from '../../check/kinds/all.js';
import { portableSegment } from '../../check/names.js';
import type { Outcome } from '../../check/outcome.js';

/** `test('title'`, also `it`, `describe` and such forms as `test.skipIf(isCi)('title'`. A `+` may follow. */
const DECLARATION =
  /(?<![\w$.])(?:test|it|describe|suite)(?:\.\w+(?:\([^()]*\))?)*\(\s*(['"`])((?:\\.|(?!\1)[^\\\n])+)\1(\s*\+)?/g;
/** What a template literal fills in, and what `each` and `for` do. */
const TEMPLATE_HOLE = /\$\{[^}]*\}/;
const TABLE_HOLE = /\$\{[^}]*\}|%[sdifjop#$]|\$[\w.#]+/;
const GOLDEN_CHECK = /\.toMatchGolden\w*\(/g;

/** A test or a block as the source declares it. */
interface Declaration {
  /** Of a computed title, its longest fixed part. */
  title: string;
  isComputed: boolean;
  isBlock: boolean;
  /** How many golden matchers are written between it and the next declaration. */
  checks: number;
}

function declarationsIn(source: string): Declaration[] {
  const calls = [...source.matchAll(DECLARATION)].filter(([call]) => !call.startsWith('test.step'));
  return calls.map(({ 0: call, 2: literal, 3: plus, index }, place) => {
    const parts = literal!
      .replace(/\\(.)/g, '$1')
      .split(/^[\w.]+\.(?:each|for)\(/.test(call) ? TABLE_HOLE : TEMPLATE_HOLE);
    const isComputed = parts.length > 1 || plus !== undefined;
    const longest = parts.reduce((a, b) => (b.length > a.length ? b : a));
    return {
      title: isComputed ? longest.trim() : longest,
      isComputed,
      isBlock: /^(?:test\.)?(?:describe|suite)/.test(call),
      checks: source.slice(index, calls[place + 1]?.index).match(GOLDEN_CHECK)?.length ?? 0,
    };
  });
}

function comparable(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

function stemOf(test: string): string {
  return comparable(portableSegment(test));
}

function hasWords(text: string, words: string): boolean {
  return ` ${text} `.includes(` ${words} `);
}

function declares({ title, isComputed, isBlock }: Declaration, test: string): boolean {
  if (isComputed) return test.includes(title);
  return isBlock ? hasWords(test, title) : ` ${test}`.endsWith(` ${title}`);
}

/** Makes a test for the names of goldens that may have this title in them. */
function mayBeNamedAfter({ title, isComputed }: Declaration): (stem: string) => boolean {
  const words = stemOf(title).replace(/~[\da-f]{8}$/, '');
  const letters = words.replace(/^_|_$/g, '');
  return (stem) => {
    // A name that was altered to be portable may have been cut, and so have lost the title.
    if (/~[\da-f]{8}/.test(stem)) return Buffer.byteLength(stem) > 90 || stem.includes(letters);
    return isComputed ? stem.includes(letters) : hasWords(stem, words);
  };
}

/** `tests` all ran and passed, with these outcomes. Answers a test for the names of files in their golden folder. */
export function doubtsOf(source: string, tests: string[], outcomes: Outcome[]): (entry: string) => boolean {
  const testsByStem = new Map(tests.map((test) => [stemOf(test), test]));
  const withGolden = outcomes.filter(({ golden }) => golden !== null);
  const checked = new Set(withGolden.map((outcome) => `${kindOfOutcome(outcome).name} ${stemOf(outcome.test!.name)}`));
  const declarations = declarationsIn(source);
  const undeclared = declarations.filter((one) => !tests.some((test) => declares(one, test))).map(mayBeNamedAfter);
  return (entry) => {
    const stem = comparable(baseName(entry));
    const [, owner = stem, number] = /^(.*)\.(\d+)$/.exec(stem) ?? [];
    const stems = [stem, owner];
    // A test may pass without its check, as one does that takes its screenshot on Linux only.
    if (stems.some((one) => testsByStem.has(one) && !checked.has(`${kindOfFile(entry)?.name} ${one}`))) return true;
    const test = number && testsByStem.get(owner);
    if (test && declarations.some((one) => one.checks >= Number(number) && declares(one, test))) return true;
    return undeclared.some((mayName) => stems.some(mayName));
  };
}
