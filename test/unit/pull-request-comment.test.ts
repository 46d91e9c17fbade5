import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder, REPOSITORY } from '../support/folder.ts';

const script = /name: Comment[^]*?run: \|\n([^]*?)```/.exec(readFileSync(`${REPOSITORY}/docs/ci.md`, 'utf8'))[1];

/** Stands in for gh: it logs each call, and answers the search for comments. */
const GH = `#!/bin/sh
printf '%s\\n' "$*" >> calls
case "$*" in *--jq*) printf '%s' "$FOUND" ;; esac`;

test.for([
  ['', 'api --silent repos/a/b/issues/7/comments --field body=@comment.md'],
  ['41\n42\n', 'api --silent --method PATCH repos/a/b/issues/comments/42 --field body=@comment.md'],
])('the documented step edits only a comment with its own mark (found: %j)', async ([found, call]) => {
  const folder = new Folder({ 'bin/gh': GH, 'reports/goldens.md': '### Report\n' });
  chmodSync(`${folder.path}/bin/gh`, 0o755);
  const env = { PATH: `${folder.path}/bin:${process.env.PATH}`, GITHUB_REPOSITORY: 'a/b', NUMBER: '7', FOUND: found };
  expect(await folder.run('sh', ['-ec', script], { env })).toMatchObject({ code: 0 });
  expect(folder.read('calls').trim().split('\n')).toEqual([
    'api --paginate repos/a/b/issues/7/comments --jq .[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- render-loop goldens -->"))) | .id',
    call,
  ]);
  expect(folder.read('comment.md')).toBe('<!-- render-loop goldens -->\n### Report\n');
});
