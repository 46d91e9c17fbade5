/** Signs, elsewhere on a page, of what produced it. */
import { type Element, attributeOf, findAll } from '../../tree/tree.js';

export type Sign =
  'turbopack' | 'nextWithWebpack' | 'importMap' | 'aspNet' | 'createReactApp' | 'vite' | 'redmine' | 'queryMonitor';

/** Tested against `type src` of each script, `rel href` of each link, and `name=content` of each meta tag. */
const SIGNS: Record<Sign, RegExp> = {
  turbopack: /\/_next\/static\/(?:immutable\/)?chunks\/(?:turbopack-|[^/]+\.css)/,
  nextWithWebpack: /\/_next\/static\/(?:css\/|chunks\/webpack)/,
  aspNet: /\.styles\.css$|(?:^|[ /])_(?:framework|content)\//,
  importMap: /^importmap $/,
  createReactApp: /\/static\/(?:css|js)\/(?:main\.|bundle\.js)/,
  vite: /^module(?:preload)? .*\/assets\/[^/]+\.js$/,
  redmine: /^description=Redmine$/,
  queryMonitor: /\/plugins\/query-monitor\//,
};

/** A golden has lost its scripts, and may show fewer signs than its page. So a sign may only ever hide more. */
export type Evidence = (sign: Sign) => boolean;

function lineOf(element: Element): string {
  if (element.name === 'meta') return `${attributeOf(element, 'name')}=${attributeOf(element, 'content')}`;
  const address = attributeOf(element, 'src') ?? attributeOf(element, 'href') ?? '';
  return `${attributeOf(element, 'rel') ?? attributeOf(element, 'type')} ${address}`;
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
