import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, Folder } from '../support/folder.ts';
import { check } from '../support/review-project.ts';

const env = {
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};
const COMMIT = 'git add -A && git commit -qm step';
const edit = (file, from, to) => `sed 's/>${from}</>${to}</' ${file} > edited && cat edited > ${file} && rm edited`;

async function sh(folder, script, cwd) {
  const { code, output } = await folder.run('sh', ['-ec', script], { env, cwd });
  expect(code, output).toBe(0);
  return output;
}

/** A repository in `repo`, whose project has the goldens a and shop/b. Nothing is committed yet. */
async function project(place = 'repo') {
  const folder = new Folder({ [`${place}/render-loop.config.json`]: {} });
  await check({ path: `${folder.path}/${place}` }, { a: '<p>1</p>', 'shop/b': '<h1>1</h1>' });
  await sh(folder, 'git init -qb main', 'repo');
  return folder;
}

/** The report in short, or the message that refuses it. */
async function report(folder, base = 'HEAD', options = {}) {
  const { code, stdout, stderr } = await folder.cli(['report', '--base', base], { cwd: 'repo', ...options });
  const text = code === 0 ? stdout : `exit ${code}: ${stderr}`;
  return text
    .replace(/\[\w{8}\]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

const A_CHANGED = 'render-loop: 1 changed since HEAD p "1" → "2" a';
const B_CHANGED = 'render-loop: 1 changed since HEAD h1 "1" → "2" shop/b';
const NONE = 'render-loop: no golden changed since HEAD';

describe('links', () => {
  test.each([
    ['the golden folder', 'mv golden store && ln -s store golden', 'store/a.html', A_CHANGED],
    ['an absolute link', 'mv golden store && ln -s "$PWD/store" golden', 'store/a.html', A_CHANGED],
    ['an ignored link', 'mv golden store && ln -s store golden && echo golden > .gitignore', 'store/a.html', A_CHANGED],
    ['a folder in it', 'mv golden/shop store && ln -s ../store golden/shop', 'store/b.html', B_CHANGED],
    ['one golden', 'mv golden/a.html page && ln -s ../page golden/a.html', 'page', A_CHANGED],
    ['a circle', 'ln -s .. golden/shop/up', 'golden/a.html', A_CHANGED],
  ])('a change is seen through %s', async (_, link, file, expected) => {
    const folder = await project();
    await sh(folder, `${link} && ${COMMIT}`, 'repo');
    expect(await report(folder)).toBe(NONE);
    await sh(folder, edit(file, 1, 2), 'repo');
    expect(await report(folder)).toBe(expected);
  });

  test('a folder that became a link, or a link that leads elsewhere now, is compared by its content', async () => {
    const folder = await project();
    await sh(folder, `${COMMIT} && mv golden one && ln -s one golden`, 'repo');
    expect(await report(folder)).toBe(NONE);
    await sh(folder, `cp -R one two && ${edit('two/a.html', 1, 2)} && ${COMMIT} && ln -sfn two golden`, 'repo');
    expect(await report(folder)).toBe(A_CHANGED);
    await sh(folder, 'rm -r two', 'repo');
    expect(await report(folder)).toContain('2 removed');
  });

  test('a mask in a linked config is seen', async () => {
    const folder = await project();
    await sh(folder, `mv render-loop.config.json c.json && ln -s c.json render-loop.config.json && ${COMMIT}`, 'repo');
    folder.write({ 'repo/c.json': { mask: ['.price'] } });
    expect(await report(folder)).toContain('.price');
  });

  test.each(['golden', 'golden/shop', 'golden/a.html'])('%s outside the repository is refused', async (path) => {
    const folder = await project();
    await sh(folder, `mv ${path} ../away && ln -s ${folder.path}/away ${path} && ${COMMIT}`, 'repo');
    expect(await report(folder)).toContain(`${path} leads to ${folder.path}/away, which is outside this repository`);
  });

  test('a submodule of goldens is refused once it differs', async () => {
    const folder = await project();
    await sh(folder, `(cd golden && git init -q && ${COMMIT}) && ${COMMIT}`, 'repo');
    expect(await report(folder)).toBe(NONE);
    await sh(folder, edit('golden/a.html', 1, 2), 'repo');
    expect(await report(folder)).toMatch(/^exit 2: .*golden is outside this repository or in a submodule/);
  });
});

describe('a shallow clone', () => {
  const clone = (folder, depth, branch) =>
    sh(folder, `git clone -q --depth ${depth} --no-single-branch -b ${branch} "file://$PWD/repo" clone`);
  const OURS = 'render-loop: 1 changed since origin/main p "1" → "2" a';

  async function forked() {
    const folder = await project();
    const feature = `git checkout -qb feature && ${edit('golden/a.html', 1, 2)} && ${COMMIT}`;
    const main = `git checkout -q main && ${edit('golden/shop/b.html', 1, 2)} && ${COMMIT}`;
    await sh(folder, `git commit -qm start --allow-empty && ${COMMIT} && ${feature} && ${main}`, 'repo');
    return folder;
  }

  test('is refused until it reaches the commit where the branch left', async () => {
    const folder = await forked();
    await clone(folder, 1, 'feature');
    expect(await report(folder, 'origin/main', { cwd: 'clone' })).toMatch(/^exit 2: .*shallow.*git fetch --unshallow/);
    await sh(folder, 'git fetch -q --deepen 1', 'clone');
    expect(await report(folder, 'origin/main', { cwd: 'clone' })).toBe(OURS);
  });

  test("of a pull request's merge commit needs no history", async () => {
    const folder = await forked();
    await sh(folder, 'git checkout -qb merged && git merge -q --no-edit feature', 'repo');
    await clone(folder, 1, 'merged');
    expect(await report(folder, 'origin/main', { cwd: 'clone' })).toBe(OURS);
  });

  test('is refused when the shared commit that it has is not the latest', async () => {
    const folder = await forked();
    const empty = 'git commit -qm more --allow-empty';
    // Main reaches the first fork through a side branch, and the commit that the feature merged only the long way.
    await sh(
      folder,
      `git checkout -q feature && git merge -q --no-edit main && git checkout -qb side main~1 && ${empty}
      git checkout -q main && ${empty} && ${empty} && ${empty} && git merge -q --no-edit side`,
      'repo',
    );
    await clone(folder, 3, 'feature');
    expect(await sh(folder, 'git merge-base origin/main HEAD', 'clone')).toMatch(/^\w{40}/);
    expect(await report(folder, 'origin/main', { cwd: 'clone' })).toMatch(/^exit 2: .*shallow/);
  });
});

test('a hook in a linked worktree gets the same report as a shell', async () => {
  const folder = await project('repo/app');
  await sh(folder, `${COMMIT} && git worktree add -q ../linked`, 'repo');
  folder.write({ 'repo/.git/hooks/pre-commit': `#!/bin/sh\ncd app && node "${CLI}" report --base HEAD\n` });
  chmodSync(`${folder.path}/repo/.git/hooks/pre-commit`, 0o755);
  const output = await sh(folder, `${edit('app/golden/a.html', 1, 2)} && git commit -qam step`, 'linked');
  expect(output).toMatch(/^render-loop: 1 changed since HEAD\n\n {2}p {2}"1" → "2" +a /);
});

test('a repository that only GIT_DIR names is used', async () => {
  const folder = await project();
  await sh(folder, `${COMMIT} && mv .git ../apart && ${edit('golden/a.html', 1, 2)}`, 'repo');
  expect(await report(folder, 'HEAD', { env: { GIT_DIR: '../apart', GIT_WORK_TREE: '.' } })).toBe(A_CHANGED);
});

test.each(['--assume-unchanged', '--skip-worktree'])('a golden marked %s is compared', async (flag) => {
  const folder = await project();
  await sh(folder, `${COMMIT} && git update-index ${flag} golden/a.html && ${edit('golden/a.html', 1, 2)}`, 'repo');
  expect(await report(folder)).toBe(A_CHANGED);
});

test('a golden that a sparse checkout leaves out is changed, not removed', async () => {
  const folder = await project();
  await sh(
    folder,
    `${COMMIT} && ${edit('golden/shop/b.html', 1, 2)} && ${COMMIT} && git sparse-checkout set x`,
    'repo',
  );
  expect(await report(folder, 'HEAD~1')).toBe(B_CHANGED.replace('HEAD', 'HEAD~1'));
});

test('line endings that git converts are no change', async () => {
  const folder = await project();
  await sh(folder, `${COMMIT} && git config core.autocrlf true`, 'repo');
  folder.write({ 'repo/golden/a.html': folder.read('repo/golden/a.html').replaceAll('\n', '\r\n') });
  expect(await report(folder)).toBe(NONE);
});

test("a repository that git refuses gives git's reason", async () => {
  const folder = await project();
  await sh(folder, COMMIT, 'repo');
  const foreign = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1', HOME: folder.path };
  expect(await report(folder, 'HEAD', { env: foreign })).toMatch(/^exit 2: .*dubious ownership.*safe\.directory/);
  expect(await report(folder, 'HEAD', { env: { PATH: folder.path } })).toContain('git is not installed');
  folder.write({ 'repo/.git/index': 'damaged' });
  expect(await report(folder)).toMatch(/^exit 2: .*git ls-files failed .*index file/);
});
