import { count } from '../../base/safe-text.js';
import { namesText } from '../../format/report.js';
import type { KeptPages } from './kept-pages.js';

const MAX_NAMES = 3;

/** The names of the pages of which a note has to tell. */
export type Noted = Record<'blank' | 'failing' | 'scripts' | 'foreignCode', string[]>;

function noteOn(names: string[], what: string): string[] {
  return names.length > 0 ? [`${count(names.length, 'page')} (${namesText(names, MAX_NAMES)}): ${what}`] : [];
}

/** What the totals of a comparison do not say. */
export function notesOf(noted: Noted, { shortened }: KeptPages): string[] {
  return [
    ...noteOn(noted.blank, 'equal, but with nothing to see. If scripts draw the content, add --browser.'),
    ...noteOn(noted.failing, 'the same error status on both sides.'),
    ...noteOn(noted.scripts, 'equal but for inline scripts. To compare those, add "keep": ["script"] to the config.'),
    ...noteOn(
      noted.foreignCode,
      'equal but for the name of a stylesheet or script on another host, which is not fetched.',
    ),
    ...(shortened > 0
      ? [
          `The groups count every change, but ${count(shortened, 'page lists', 'pages list')} only the first of each cause.`,
        ]
      : []),
  ];
}
