import type { Detail } from '../model.js';
import { type Child, choices, element } from './dom.js';
import { codeList } from './long-list.js';
import { type Wanted, pageFrames } from './page-frames.js';
import { pictureView } from './picture-view.js';
import { sideBySide } from './side-by-side.js';

const FIRST_FINDINGS = 8;

function pageAndMarkup({ page, diff, diffCut }: Detail, wanted: Wanted): Child[] {
  const { changes, controls, stage } = pageFrames(page!, wanted);
  const markup = element('div');
  const choose = (label: 'Page' | 'Markup'): void => {
    // Marking words is costly, and most readers never ask for the markup.
    if (!markup.hasChildNodes()) markup.append(sideBySide(diff, diffCut));
    markup.hidden = label === 'Page';
    stage.hidden = label !== 'Page';
    controls.classList.toggle('idle', label !== 'Page');
  };
  const views = choices(['Page', 'Markup'], choose);
  changes.addEventListener(
    'click',
    ({ target }) => {
      if (stage.hidden && (target as Element).closest('li')) views.querySelector('button')!.click();
    },
    true,
  );
  return [changes, element('div', 'toolbar', views, controls), stage, markup];
}

/** What an opened entry shows. */
export function entryBody(detail: Detail, wanted: Wanted): Child[] {
  const { notes, findings, diff, diffCut, page, pictures, spots = [] } = detail;
  return [
    ...notes.map((note) => element('p', '', note)),
    pictures && pictureView(pictures, spots),
    findings.length > 0 && codeList(findings, FIRST_FINDINGS),
    ...(page ? pageAndMarkup(detail, wanted) : [diff !== '' && sideBySide(diff, diffCut)]),
  ];
}
