import { expect, test } from 'vitest';
import { failureNoise } from '../../src/diff/calibrate/failure-noise.ts';
import { prepared } from '../support/prepared.ts';

const YEAR = new Date().getFullYear();
const HASHES = ['9f86d081884c7d65', '60303ae22b998861'];

/** Whether `calibrate --failures` would take a change that nobody has vouched for. */
function isTaken([template, ...values]) {
  const markup = template.startsWith('<') ? template : `<p>${template}</p>`;
  const views = values.map((value) => prepared(markup.replace('§', value)).view);
  expect(views[0].text).not.toBe(views[1].text);
  const { options, left } = failureNoise(views, () => 'needs evidence', new Set());
  return options.length > 0 && left === 0;
}

test.for([
  ['Since §', 'mer. 4 mars 2026', 'dim. 5 avr. 2026'],
  ['Since §', '4 maart 2026', '5 april 2026'],
  ['At §', '9:35 am', '10:00 am'],
  ['Edited § ago', '2d', '1mo'],
  ['© §', YEAR, YEAR + 1],
  ['Query took § seconds', '0.0001', '0.0023'],
  ['Salt: §', 'm6lthP', 'zKUInK'],
  ['Salt: §', 'H2W3M9', 'njIDix'],
  ['<a href="/feed?u=§">x</a>', ...HASHES],
  ['<b class="css-§">x</b>', '1xq21a5', 'yhig7o'],
  ['<img src="/fetch.php?tok=§&media=a.png">', 'e2694a', '0b7f13'],
])('%s from %s to %s is noise', (change) => expect(isTaken(change)).toBe(true));

test.for([
  ['<b class="§">x</b>', 'btn-lg', 'txt-sm'],
  ['<b class="§">x</b>', 'navbar', 'topnav'],
  ['Status: §', 'Zahlungspflichtig', 'Fehlgeschlagen'],
  ['Database: §', 'PostgreSQL', 'MariaDB'],
  ['Model §', 'WH1000XM4', 'QC45BLK22'],
  ['<b style="color:#§">x</b>', 'ff0000cc', '00aa55ee'],
  ['<iframe src="/embed/§"></iframe>', 'dQw4w9WgXcQ', 'x8Kp2ZtLm0B'],
  ['<img src="/logo.png?v=§">', ...HASHES],
  ['<img src="/i/§?w=3">', ...HASHES],
  ['Price § EUR', YEAR + 1, YEAR],
  ['Call §', '2125550143', '2195550199'],
  ['Version §', '2024.1.3', '2024.2.1'],
  ['Open § to 17:00', '09:00', '10:00'],
  ['Born §', '4 May 1999', '5 May 1999'],
  ['Ends §', '4 May 2026', '4 May 2025'],
  ['Ships in §', '3 days', '5 days'],
  ['Timeout: § seconds', '30', '60'],
  ['<b style="transition:top §s">x</b>', '0.2', '0.5'],
])('%s from %s to %s may be an edit', (change) => expect(isTaken(change)).toBe(false));
