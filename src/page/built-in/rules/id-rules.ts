/** Ids that a library counts or draws at random. */

/** The three patterns are sources of regular expressions, with no groups that capture. */
export interface IdRule {
  producer: string;
  /** The fixed start, which stays. */
  start: string;
  /** What varies. */
  rest: string;
  /** Nothing else has this form, so it counts in any attribute. Other forms count only if they name an element. */
  unmistakable?: true;
}

const REACT_COUNT = String.raw`[\da-v]{1,32}(?:H[\da-v]{1,4})?`;
const MATERIAL_PARTS = `input select option checkbox radio tab hint error form dialog menu autocomplete expansion slide
  button chip date optgroup step overlay describedby accordion drop badge tooltip snack paginator list`;
const MATERIAL = MATERIAL_PARTS.split(/\s+/).join('|');

/** A cheap test that every unmistakable id passes. */
export const MAY_BE_UNMISTAKABLE: RegExp = /[:«][rR]\w|[rR]_[\da-vH]*_|\[generated-|phx-[FG]|rc-menu-uuid|\$ACTION_/;

export const ID_RULES: IdRule[] = [
  {
    // With a digit, or one letter, the count is no word such as `:rose:`.
    producer: 'React 18',
    start: '',
    rest: String.raw`:[rR](?:[a-v]|(?=[a-vH]{0,32}\d)${REACT_COUNT}):`,
    unmistakable: true,
  },
  { producer: 'React 19.1', start: '', rest: `«[rR]${REACT_COUNT}»`, unmistakable: true },
  {
    producer: 'React 19.2',
    start: '',
    rest: String.raw`(?<![A-Za-z\d])_(?:[a-z][a-z\d-]{0,30}-)?[rR]_(?:${REACT_COUNT})?_`,
    unmistakable: true,
  },
  {
    producer: 'React 18, with a prefix or no digit',
    start: '(?:[a-z]{1,20}-){0,4}',
    rest: String.raw`:(?:[a-z][a-z\d-]{0,30}-)?[rR]${REACT_COUNT}:`,
  },
  {
    producer: 'Next.js server actions',
    start: String.raw`\$ACTION_ID_`,
    rest: String.raw`[\da-f]{40,42}`,
    unmistakable: true,
  },
  { producer: 'React form actions', start: String.raw`\$ACTION_(?:REF_)?`, rest: String.raw`\d+` },
  { producer: 'Phoenix LiveView', start: 'phx-', rest: String.raw`[FG][\w-]{15}`, unmistakable: true },
  { producer: 'Ant Design menus', start: 'rc-menu-uuid-', rest: String.raw`\d{5}-\d+`, unmistakable: true },
  { producer: 'Ant Design', start: 'rc_select_|rc_unique_|rc-tabs-', rest: String.raw`\d+` },
  { producer: 'Mantine', start: 'mantine-', rest: String.raw`[a-z\d]{9}|[rR](?=[a-vH]*\d)${REACT_COUNT}|r[a-v]` },
  { producer: 'Highcharts', start: 'highcharts-', rest: String.raw`[a-z\d]{7}-\d+` },
  {
    producer: 'MUI, Radix, Downshift, React Select, React Tabs, Tippy',
    start: '(?:mui|radix|downshift|react-select|react-tabs|tippy)-',
    rest: String.raw`\d+`,
  },
  { producer: 'Recharts', start: 'recharts', rest: String.raw`\d+(?=-clip)` },
  { producer: 'React Aria', start: 'react-aria', rest: String.raw`\d*-\d+|\d+` },
  {
    producer: 'Headless UI, Reka UI',
    start: '(?:headlessui|reka|radix-vue)-(?:[a-z]+-){1,6}?',
    rest: String.raw`(?:v-|P)?\d+(?:-\d+)*`,
  },
  {
    producer: 'Angular Material',
    start: `(?:mat|cdk)-(?:mdc-)?(?=${MATERIAL})(?:[a-z]+-){1,6}`,
    rest: String.raw`[a-z]{0,3}\d+(?:-\d+)*`,
  },
  { producer: 'ng-bootstrap', start: 'ngb-[a-z]+-', rest: String.raw`\d+` },
  { producer: 'Element Plus', start: 'el-id-', rest: String.raw`\d+(?:-\d+)+` },
  { producer: 'PrimeNG, PrimeReact, PrimeVue, BootstrapVue', start: 'p[nrv]_id_|__BVID__', rest: String.raw`\d+` },
  {
    producer: 'jQuery UI, OOUI, Ember, Ext JS, Jakarta Faces',
    start: 'ui-id-|ooui-(?:php-)?|ember|ext-gen|j_idt',
    rest: String.raw`\d+`,
  },
  {
    producer: 'phpMyAdmin results',
    start:
      '(?:showAll|resultsForm|display_binary|display_blob|hide_transformation)_|(?:partialFulltext|relationalDisplay|geoOption)Radio[A-Za-z]{1,4}',
    rest: String.raw`\d{4,10}`,
  },
  { producer: 'YUI in Moodle', start: 'yui_', rest: String.raw`\d[\d_]+` },
  {
    // Eight bytes in base 64, so the last character is one of sixteen.
    producer: 'Drupal after an AJAX request',
    start: String.raw`edit-[a-z\d-]{1,100}?--`,
    rest: String.raw`(?![a-z-]{10})[\w-]{10}[AEIMQUYcgkosw048]`,
  },
];
