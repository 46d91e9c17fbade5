import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The licence text of every package that has a module among `moduleIds`. */
export function licenceNotices(moduleIds) {
  const folders = [...moduleIds].map((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0]);
  const notices = [...new Set(folders)].filter(Boolean).map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(join(folder, file), 'utf8').trim() : `By ${author?.name ?? author}.`;
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  return ['render-loop bundles these packages.\n', ...notices.sort((a, b) => a.localeCompare(b))].join(
    `\n${'-'.repeat(72)}\n`,
  );
}
