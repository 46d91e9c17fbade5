// Reads what each source file imports and which globals it touches, from its syntax tree.
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseAst } from 'rolldown/parseAst';
import { REPOSITORY } from './folder.ts';

const LOADER = /^(require|getBuiltinModule|createRequire)$/;
const nameOf = (callee) => callee.name ?? callee.property?.name ?? (callee.callee && nameOf(callee.callee));

function* nodesOf(value) {
  if (typeof value !== 'object' || value === null) return;
  if (value.type) yield value;
  for (const child of Object.values(value)) yield* nodesOf(child);
}

function modulesLoadedBy(nodes, file) {
  const names = nodes.map((node) => {
    if (node.type === 'CallExpression') return LOADER.test(nameOf(node.callee)) ? node.arguments[0]?.value : undefined;
    return /Import|Export/.test(node.type) ? node.source?.value : undefined;
  });
  return names
    .filter((name) => typeof name === 'string')
    .map((name) => (name.startsWith('.') ? posix.join(posix.dirname(file), name).replace(/\.js$/, '.ts') : name));
}

/** `imports` holds every module that is loaded in any way, and `values` leaves out the type-only ones. */
export function readSource(file, code) {
  const nodes = [...nodesOf(parseAst(code, { lang: 'ts' }))];
  const atRunTime = nodes.filter(({ importKind, exportKind }) => (importKind ?? exportKind) !== 'type');
  const [imports, values] = [modulesLoadedBy(nodes, file), modulesLoadedBy(atRunTime, file)];

  const members = nodes.filter(({ type }) => type === 'MemberExpression');
  // `process.getBuiltinModule` is an import, and no reading of the process.
  const loaders = new Set(members.filter(({ property }) => property.name === 'getBuiltinModule').map((m) => m.object));
  const globals = nodes
    .filter((node) => node.type === 'Identifier' && /^(process|console|Buffer)$/.test(node.name))
    .filter((node) => !loaders.has(node))
    .map(({ name }) => name);
  const strings = nodes.flatMap(({ regex, value }) => regex?.pattern ?? value?.cooked ?? value ?? []);
  return { file, imports, values, globals, strings: strings.filter((text) => typeof text === 'string') };
}

export const SOURCES = ['src', 'matchers', 'reporter', 'vitest-plugin']
  .flatMap((folder) =>
    readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`),
  )
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readSource(file, readFileSync(join(REPOSITORY, file), 'utf8')));

/** Each circle of imports, as the files along it. */
export function circlesIn(sources) {
  const importsOf = new Map(sources.map(({ file, imports }) => [file, imports]));
  const [circles, done] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (trail.includes(file) || done.has(file)) return;
    for (const next of importsOf.get(file) ?? []) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const { file } of sources) visit(file, []);
  return circles;
}
