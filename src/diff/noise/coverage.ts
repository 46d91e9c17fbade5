import { hideParameter } from '../../page/masks/hide-values.js';
import type { Ending, Mask } from '../../page/masks/masks.js';
import { MASKED } from '../../page/masks/pattern.js';
import { type Element, findAll } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import type { Span } from '../../page/masks/holes.js';
import { spansUnder, valuesUnder } from './endings.js';
import { type NoisyValue, attributeName } from './noisy-values.js';
import type { VaryingSpan } from './varying-spans.js';

export type NoiseByElement = Map<Element, NoisyValue[]>;

/** The noisy spans that `::time` or a pattern hides in these elements. Undefined if it hides anything else too. */
export function noiseUnder(ending: Ending, elements: Element[], noise: NoiseByElement): VaryingSpan[] | undefined {
  const covered: VaryingSpan[] = [];
  for (const value of elements.flatMap((element) => valuesUnder(ending, element))) {
    const hidden = spansUnder(ending, value);
    if (hidden.length === 0) continue;
    const noisy = (noise.get(value.element) ?? []).flatMap(({ place, spans }) => (place === value.place ? spans : []));
    if (!hidden.every((span) => noisy.some((known) => known.start <= span.start && span.end <= known.end)))
      return undefined;
    // `::time` takes a date and its clock time one by one.
    const isWhole = ({ start, end, hole }: Span): boolean =>
      hidden.some((span) => span.start === start && span.hole === hole) && hidden.some((span) => span.end === end);
    covered.push(...noisy.filter(isWhole));
  }
  return covered;
}

/** Whether a mask would hide anything that a view still shows. */
export function hidesMore(mask: Mask, { document }: View): boolean {
  const elements = findAll(document, ({ origin }) => origin !== null && mask.matches(origin));
  if (mask.hides === 'element') return elements.length > 0;
  return elements
    .flatMap((element) => valuesUnder(mask, element))
    .some((value) => {
      if (mask.hides === 'time' || mask.pattern) return spansUnder(mask, value).length > 0;
      if (mask.hides === 'param')
        return hideParameter({ name: attributeName(value)!, value: value.text }, mask.name) !== value.text;
      return value.text !== MASKED;
    });
}

/** The ids, names and classes that hold a noisy span. */
export function namesThatVary({ place, text, spans }: NoisyValue): string[] {
  if (place !== 'class') return typeof place === 'string' ? [text] : [];
  return spans.map(({ start, end }) => text.slice(text.lastIndexOf(' ', start) + 1, `${text} `.indexOf(' ', end)));
}
