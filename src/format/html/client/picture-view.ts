/** A screenshot side by side, under a slider, or as a diff picture. */
import type { Spot } from '../../../image/spots.js';
import type { Pictures } from '../model.js';
import { button, choices, element, signButton, whenShown } from './dom.js';
import { Pane } from './picture-pane.js';
import { PictureStage } from './picture-stage.js';
import { stepper } from './stepper.js';

const MODES = { 'Side by side': 'side', Slider: 'slider', 'Diff picture': 'changes' };
const ZOOM_STEP = 1.5;

function spotText({ kind, x, width, height, beforeY, afterY }: Spot): string {
  const top = kind === 'removed' ? beforeY : afterY;
  const moved = afterY - beforeY;
  const shift =
    moved === 0 || kind !== 'changed' ? '' : `, ${Math.abs(moved)} px ${moved > 0 ? 'lower' : 'higher'} than before`;
  return `${width}×${height} ${kind} at ${x},${top}${shift}`;
}

/** The divider follows a mouse anywhere on the picture, a finger on its handle, and the range below. */
function addSlider(stage: HTMLElement): HTMLInputElement {
  const range = Object.assign(element('input'), { type: 'range', value: '50', step: '0.1' });
  range.setAttribute('aria-label', 'From before to after');
  const split = (): void => stage.style.setProperty('--split', `${range.value}%`);
  range.addEventListener('input', split);
  const handle = element('div', 'divider');
  stage.append(handle);
  const moveTo = ({ clientX }: PointerEvent): void => {
    const { left, width } = stage.getBoundingClientRect();
    range.valueAsNumber = (100 * (clientX - left)) / width;
    split();
  };
  stage.addEventListener('pointerdown', (event) => {
    const onPicture = event.pointerType === 'mouse' && (event.target as Element).closest('.sheet');
    if (handle.offsetHeight === 0 || !(onPicture || event.target === handle)) return;
    stage.setPointerCapture(event.pointerId);
    moveTo(event);
  });
  stage.addEventListener('pointermove', (event) => {
    if (stage.hasPointerCapture(event.pointerId)) moveTo(event);
  });
  return range;
}

export function pictureView(pictures: Pictures, spots: Spot[]): HTMLElement {
  const panes = (['before', 'after', 'changes'] as const).flatMap((role) =>
    pictures[role] ? new Pane(role, pictures[role]) : [],
  );
  const hasBoth = Boolean(pictures.before && pictures.after);
  const stageElement = element('div', 'stage', ...panes.map(({ figure }) => figure));
  const fit = button('', () => stage.toggleFit(), 'Fit the width, and back (f)');
  fit.dataset.key = 'f';
  const stage = new PictureStage(panes, spots, (scale) => {
    fit.textContent = `${Math.round(scale * 100)}%`;
  });

  const where = element('code', 'muted', spots[0] && spotText(spots[0]));
  const steps = stepper('region', spots.length, (index) => {
    where.textContent = spotText(spots[index]!);
    stage.show(spots[index]);
  });
  const labels = (Object.keys(MODES) as (keyof typeof MODES)[]).slice(0, pictures.changes ? 3 : 2);
  const modes = choices(labels, (label) => {
    view.dataset.mode = MODES[label];
    stage.show();
  });
  const zoom = element(
    'span',
    'controls',
    signButton('−', 'Zoom out', '-', () => stage.zoomBy(1 / ZOOM_STEP)),
    fit,
    signButton('+', 'Zoom in', '+', () => stage.zoomBy(ZOOM_STEP)),
  );
  const toolbar = element('div', 'toolbar', hasBoth && modes, zoom, steps.controls, where);
  const view = element('div', 'pictures', toolbar, stageElement, hasBoth && addSlider(stageElement));
  view.dataset.mode = hasBoth ? 'side' : 'alone';
  Promise.all(panes.map(({ loaded }) => loaded))
    .then(() => whenShown(stageElement, () => stage.show()))
    .catch(reportError);
  return view;
}
