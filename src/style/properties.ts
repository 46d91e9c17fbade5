/** The properties that version 1 of style goldens compares. Goldens depend on this list, so it never changes. */

/** Some properties show only beside another, such as `top` on a positioned element. They are read only there. */
export type Condition =
  | 'always'
  | 'positioned'
  | 'stacked'
  | 'container'
  | 'flex'
  | 'grid'
  | 'flexItem'
  | 'gridItem'
  | 'bordered'
  | 'borderImage'
  | 'outlined'
  | 'decorated'
  | 'backgroundImage'
  | 'masked'
  | 'transformed'
  | 'columns'
  | 'table'
  | 'replaced'
  | 'control'
  | 'svg'
  | 'svgStop';

const list = (names: string): string[] => names.trim().split(/\s+/);

export const SIDES: string[] = list('top right bottom left');
const sides = (name: string): string => SIDES.map((side) => name.replace('*', side)).join(' ');

const FONT = `color font-family font-size font-weight font-style font-stretch font-variant-caps font-variant-numeric
  font-variant-ligatures font-feature-settings font-variation-settings`;
const TEXT = `line-height letter-spacing word-spacing text-transform text-shadow -webkit-text-fill-color
  -webkit-text-stroke-width -webkit-text-stroke-color text-underline-offset`;
const OTHER_INHERITED = `text-align text-align-last text-indent white-space-collapse text-wrap-mode text-wrap-style
  word-break overflow-wrap hyphens tab-size direction writing-mode visibility cursor list-style-type list-style-position
  list-style-image color-scheme scrollbar-color quotes image-rendering font-kerning font-size-adjust text-orientation
  text-emphasis-style text-underline-position text-decoration-skip-ink paint-order`;
const TABLE = 'border-collapse border-spacing caption-side empty-cells';
const SVG = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset
  stroke-linecap stroke-linejoin stroke-miterlimit text-anchor dominant-baseline`;
const CONTROL = 'accent-color caret-color';

export const PROPERTY_GROUPS: [Condition, string[]][] = [
  ['always', list('content display position float clear column-count column-width')],
  ['positioned', list(`${sides('*')} clip position-area`)],
  ['stacked', list('z-index')],
  ['flex', list('flex-direction flex-wrap -webkit-box-orient')],
  ['grid', list('grid-template-columns grid-template-rows grid-template-areas grid-auto-flow')],
  ['grid', list('grid-auto-columns grid-auto-rows justify-items')],
  ['container', list('justify-content align-items row-gap column-gap')],
  ['flexItem', list('flex-grow flex-shrink flex-basis')],
  ['gridItem', list('grid-row-start grid-row-end grid-column-start grid-column-end')],
  ['stacked', list('order align-self')],
  ['always', list('align-content justify-self box-sizing')],
  ['always', list('width height min-width min-height max-width max-height aspect-ratio')],
  ['always', list(`${sides('margin-*')} ${sides('padding-*')} ${sides('border-*-style')}`)],
  ['bordered', list(`${sides('border-*-width')} ${sides('border-*-color')} border-image-source`)],
  ['borderImage', list('border-image-slice border-image-width border-image-outset border-image-repeat')],
  ['always', list('border-top-left-radius border-top-right-radius border-bottom-right-radius')],
  ['always', list('border-bottom-left-radius outline-style')],
  ['outlined', list('outline-width outline-color outline-offset')],
  ['always', list('background-color background-image background-clip')],
  ['backgroundImage', list('background-position background-size background-repeat background-origin')],
  ['backgroundImage', list('background-attachment background-blend-mode')],
  ['always', list(`${FONT} ${TEXT} ${OTHER_INHERITED} text-decoration-line`)],
  ['decorated', list('text-decoration-style text-decoration-color text-decoration-thickness')],
  ['always', list('vertical-align text-overflow -webkit-line-clamp overflow-x overflow-y scrollbar-width')],
  ['always', list('opacity box-shadow filter backdrop-filter mix-blend-mode clip-path mask-image')],
  ['masked', list('mask-position mask-size mask-repeat')],
  ['always', list('transform translate rotate scale zoom perspective transform-style isolation contain')],
  ['always', list('content-visibility scrollbar-gutter resize shape-outside box-decoration-break column-span')],
  ['always', list('break-before break-after break-inside counter-reset counter-increment counter-set')],
  ['transformed', list('transform-origin transform-box backface-visibility')],
  ['columns', list('column-rule-style column-rule-width column-rule-color')],
  ['table', list(`table-layout ${TABLE}`)],
  ['replaced', list('object-fit object-position')],
  ['control', list(`appearance field-sizing ${CONTROL}`)],
  ['svg', list(SVG)],
  ['svgStop', list('stop-color stop-opacity')],
];

/** In the order in which a golden lists them. */
export const PROPERTIES: string[] = PROPERTY_GROUPS.flatMap(([, names]) => names);

export const INHERITED: Set<string> = new Set(list(`${FONT} ${TEXT} ${OTHER_INHERITED} ${TABLE} ${SVG} ${CONTROL}`));

/** Their default is the colour of the text. */
export const FOLLOW_COLOUR: Set<string> = new Set(
  list(`${sides('border-*-color')} outline-color text-decoration-color column-rule-color caret-color
    -webkit-text-fill-color -webkit-text-stroke-color fill stroke`),
);

/** What a flex or grid container changes in its children, or makes count for them. */
export const OF_ITEMS: Set<string> = new Set([
  ...list('display min-width min-height float'),
  ...PROPERTY_GROUPS.flatMap(([when, names]) => (/Item|stacked/.test(when) ? names : [])),
]);

const OF_TEXT = list(`${FONT} ${TEXT} background-color text-decoration-line opacity`);

/** The pseudo-elements that are no box of their own, each with the properties that apply to it. */
export const PARTS: Record<string, string[]> = {
  '::marker': list('content color font-family font-size font-weight font-style'),
  '::placeholder': OF_TEXT,
  '::first-line': OF_TEXT,
  '::first-letter': [...OF_TEXT, ...list(`float ${sides('margin-*')} ${sides('padding-*')}`)],
  '::backdrop': list('background-color background-image backdrop-filter opacity'),
  '::file-selector-button': [...OF_TEXT, ...list(`${sides('margin-*')} ${sides('padding-*')} border-top-left-radius`)],
};
