/** Signs, elsewhere on a page, of what produced it. */
import { type Element, attributeOf, findAll } from '../../tree/tree.js';

export type Sign = 'next' | 'createReactApp' | 'vite' | 'redmine' | 'queryMonitor';

/** Tested against the address of each script and link, and against `name=content` of each meta tag. */
const SIGNS: Record<Sign, RegExp> = {
  next: /\/_next\/static\//,
  createReactApp: /\/static\/(?:css|js)\/(?:main\.|bundle\.js)/,
  vite: /^module .*\/assets\/[^/]+\.js$/,
  redmine: /^description=Redmine$/,
  queryMonitor: /\/plugins\/query-monitor\//,
};

/** A golden has lost its scripts, and may show fewer signs than its page. So a sign may only ever hide more. */
export type Evidence = (sign: Sign) => boolean;

function lineOf(element: Element): string {
  if (element.name === 'meta') return `${attributeOf(element, 'name')}=${attributeOf(element, 'content')}`;
  const address = attributeOf(element, 'src') ?? attributeOf(element, 'href') ?? '';
  const isModule = attributeOf(element, 'type') === 'module' || attributeOf(element, 'rel') === 'modulepreload';
  return isModule ? `module ${address}` : address;
}

/** Reads the page only when a rule asks, which on most pages none does. */
export function evidenceIn(source: Element): Evidence {
  const answers = new Map<Sign, boolean>();
  let lines: string[] | undefined;
  return (sign) => {
    lines ??= findAll(source, ({ name }) => name === 'script' || name === 'link' || name === 'meta').map(lineOf);
    const answer = answers.get(sign) ?? lines.some((line) => SIGNS[sign].test(line));
    answers.set(sign, answer);
    return answer;
  };
}
