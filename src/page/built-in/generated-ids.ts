import { type Attribute, type Element, findAll, withValue } from '../tree/tree.js';

/** React counts in base 32 between two marks. With a digit, or one letter, it is no word such as `:rose:`. */
const COUNT = String.raw`(?:[a-v]|(?=[a-vH]{0,11}\d)[\da-vH]{1,12})`;
/** These, and our own placeholder, count wherever they stand. */
const UNMISTAKABLE = String.raw`:[rR]${COUNT}:|«[rR][\da-vH]{1,12}»|(?<![A-Za-z\d])_[rR]_[\da-vH]{0,12}_|\[generated-\d+\]`;
const MATERIAL =
  'input|select|option|checkbox|radio|tab|hint|error|form|dialog|menu|autocomplete|expansion|slide|button|chip|date|optgroup|step|overlay|describedby|accordion|drop|badge|tooltip|snack|paginator|list';

/** The fixed start of an id, and the part that a library counts or draws at random. */
const LIBRARY_IDS: [start: string, rest: string][] = [
  ['(?:[a-z]{1,20}-){0,4}', ':[rR][a-vH]{2,3}:'], // React, when its count happens to have no digit
  ['(?:mui|radix|downshift|react-select|react-tabs|ui-id|ooui|ooui-php|tippy|rc-tabs|ngb-[a-z]+)-', '\\d+'],
  ['(?:headlessui|reka|radix-vue)-(?:[a-z]+-){1,6}?', '(?:v-|P)?\\d+(?:-\\d+)*'],
  [`(?:mat|cdk)-(?:mdc-)?(?=${MATERIAL})(?:[a-z]+-){1,6}`, '(?:[a-z]{1,3})?\\d+(?:-\\d+)*'],
  ['react-aria', '\\d*-\\d+|\\d+'],
  ['el-id-', '\\d+-\\d+(?:-\\d+)*'],
  ['(?:rc_select|p[nrv]_id)_|__BVID__|ember|ext-gen|j_idt', '\\d+'],
  ['yui_', '\\d[\\d_]+'],
  ['mantine-', '(?=[a-z]*\\d)[a-z\\d]{9}'],
  ['phx-', '[FG][\\w-]{15}'],
  ['edit-[a-z\\d-]{1,100}?--', '(?=[\\w-]{0,10}[A-Z])[\\w-]{11}'], // Drupal, after an AJAX request
];

const LIBRARY = LIBRARY_IDS.map(([start, rest]) => `(${start})(?:${rest})`).join('|');
const GENERATED = new RegExp(`(${UNMISTAKABLE})|(?<![\\w/.=-])(?:${LIBRARY})(?![A-Za-z\\d])`, 'g');
/** Cheap tests that spare most values the search. */
const MARKED = /[:«_][rR]\w{0,13}[:»_]|\[generated-/;
const PREFIXES = new RegExp(
  `${MARKED.source}|mui-|radix-|downshift-|react-|ui-|tippy-|rc[-_]|ngb-|reka-|mat-|cdk-|el-id-|_id[_t]|__BVID|ember\\d|ext-gen|yui_|mantine-|phx-|--`,
);
const ID_ATTRIBUTE =
  /^(?:id|for|name|form|list|headers|popovertarget|commandfor|aria-(?:activedescendant|controls|describedby|details|errormessage|flowto|labelledby|owns))$/;

/** Finds what `renumberIds` has left in a value. */
export const ID_PLACEHOLDERS: RegExp = /\[generated-\d+\]/g;

export function holdsIdPlaceholder(value: string): boolean {
  return value.includes('[generated-');
}

export function holdsGeneratedId({ name, value }: Attribute): boolean {
  return (name === 'class' ? MARKED : PREFIXES).test(value) && isGeneratedId(value);
}

export function isGeneratedId(value: string): boolean {
  return value.search(GENERATED) >= 0;
}

/**
 * Numbers generated ids in the order that they are defined, the same in every attribute, so that a label which points
 * at another field still differs. `mui-5` counts only if it names an element: elsewhere it may be a word.
 */
export function renumberIds(elements: Element[], counts: (attribute: Attribute) => boolean = holdsGeneratedId): void {
  const attributes = new Set(elements.flatMap((element) => element.attributes.filter(counts)));
  const numbers = new Map<string, number>();
  const assignNumbers = (inAttribute: (name: string) => boolean, ids: 'all' | 'unmistakable'): void => {
    for (const { name, value } of attributes) {
      if (!inAttribute(name)) continue;
      for (const [id, unmistakable] of value.matchAll(GENERATED)) {
        if ((ids === 'all' || unmistakable) && !numbers.has(id)) numbers.set(id, numbers.size + 1);
      }
    }
  };
  assignNumbers((name) => name === 'id', 'all');
  assignNumbers((name) => ID_ATTRIBUTE.test(name), 'all');
  assignNumbers(() => true, 'unmistakable');
  if (numbers.size === 0) return;
  const numbered = (id: string, _unmistakable: unknown, ...groups: unknown[]): string => {
    const start = (groups.slice(0, LIBRARY_IDS.length).find(Boolean) as string | undefined) ?? '';
    return numbers.has(id) ? `${start}[generated-${numbers.get(id)}]` : id;
  };
  for (const element of elements) {
    element.attributes = element.attributes.map((old) =>
      attributes.has(old) ? withValue(old, old.value.replace(GENERATED, numbered)) : old,
    );
  }
}

/** Numbers the ids of a masked tree afresh, after parts of it were cut away. */
export function renumberTree(document: Element): void {
  const numbered = ({ value }: Attribute): boolean => holdsIdPlaceholder(value);
  renumberIds(
    findAll(document, ({ attributes }) => attributes.some(numbered)),
    numbered,
  );
}
