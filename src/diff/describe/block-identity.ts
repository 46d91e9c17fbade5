/** The identity of an element that came, went or moved. */
import { addTo } from '../../base/group-by.js';
import { startTag } from '../../page/print/tags.js';
import { positionOf } from '../../page/tree/position.js';
import { words } from '../../page/tree/tag-traits.js';
import { type Element, attributeOf, classesOf, walk } from '../../page/tree/tree.js';
import type { Part } from '../causes/cause.js';
import { PLACE } from '../causes/families.js';
import type { Edit } from '../match/change.js';
import { type Identity, brokenValuesIn, identityInFamily } from './identity.js';
import { POSITIONAL_CLASS, generalName, placeOf } from './selector-steps.js';

/** These come with a page's own text, and say nothing of the template. */
const FORMATTING = words('abbr b bdi br cite code em i kbd mark q s samp small span strong sub sup time tt u var wbr');
const URL_ATTRIBUTES = words('href src action');
/** The parts of a larger block count as one from here on. */
const MAX_PARTS = 24;

/** The values that a block holds, by what they are and the kind of element that they are in. */
class Values {
  private readonly found = new Map<string, Part[]>();

  add(what: string, within: string, value: string): void {
    addTo(this.found, `${what} ${within}`, [what, within, value]);
  }

  addAttributes(element: Element): void {
    const within = `${element.name} ${attributeOf(element, 'name')?.replace(/\d+/g, '') ?? ''}`.trim();
    for (const { name, value } of element.attributes) {
      if (name === 'class') {
        const classes = classesOf(element).filter((word) => !POSITIONAL_CLASS.test(word));
        if (classes.length > 0) this.add(name, within, classes.join(' '));
      } else if (URL_ATTRIBUTES.has(name)) {
        // A relative URL climbs as far as its page is deep, and often goes on to name that page.
        const url = value.replace(/^(?:\.\.?\/)+/, '');
        this.add(name, within, url);
        this.add(name, `${within} start`, /^(?:\w+:)?\/*([^/?#]*)/.exec(url)![1]!);
      } else this.add(name, within, value);
    }
  }

  parts(): Part[] {
    const all = [...this.found.values()].map((same): Part => {
      const [what, within] = same[0]!;
      return [what, within, same.map(([, , value]) => value).join('\n')];
    });
    if (all.length <= MAX_PARTS) return all;
    return [...all.slice(0, MAX_PARTS), ['content', '', all.slice(MAX_PARTS).join('\n')]];
  }
}

function tagShape({ name, attributes }: Element): string {
  return [name, ...attributes.map((attribute) => attribute.name).filter((key) => key !== 'class')].join(' ');
}

/** Everything in a new block counts, since all of it goes into the golden. */
function newContent(block: Element): { shape: string[]; parts: Part[] } {
  const values = new Values();
  const shape = new Set([tagShape(block)]);
  const open = [block.name];
  values.addAttributes(block);
  walk(
    block,
    (node) => {
      if (node.kind !== 'element') return values.add('text', open.at(-1)!, node.value);
      if (FORMATTING.has(node.name)) return values.add('text', open.at(-1)!, startTag(node));
      shape.add(tagShape(node));
      values.addAttributes(node);
      open.push(node.name);
    },
    ({ name }) => {
      if (!FORMATTING.has(name)) open.pop();
    },
  );
  return { shape: [...shape].sort(), parts: values.parts() };
}

/** Of a block that went or moved, only enough counts to tell which one it was. Its first words are often a heading. */
function oldContent(block: Element): Part[] {
  const texts: string[] = [];
  walk(block, (node) => {
    if (node.kind === 'text' && node.value.trim() !== '') texts.push(node.value.trim());
  });
  if (texts.length === 0) return [['markup', '', startTag(block)]];
  return [
    ['text', 'first', texts[0]!],
    ['text', 'rest', texts.slice(1).join(' ')],
  ];
}

/** The parent that an element left, or else the neighbour that it went past. */
function route(before: Element, after: Element): string {
  const from = placeOf(before.parent!);
  if (from !== placeOf(after.parent!)) return `from ${from}`;
  const { siblings, index } = positionOf(after);
  const isUp = index < positionOf(before).index;
  const neighbour = siblings[isUp ? index + 1 : index - 1];
  return `past ${neighbour && (generalName(neighbour) ?? neighbour.name)}`;
}

/** `fault` is a value in a new block that looks broken, such as `value "NaN"`. */
export function blockIdentity({ kind, before, after, values }: Edit): Identity & { fault?: string } {
  const block = (after ?? before)!;
  // The document's own text, such as its doctype.
  if (!block.parent) return identityInFamily([kind, values], []);
  const { parent } = block;
  const name = generalName(block) ?? [parent.name, block.name];
  const place = placeOf(parent);
  if (kind === 'moved') {
    return identityInFamily([kind, name], [...oldContent(block), [PLACE, '', `${place} ${route(before!, block)}`]]);
  }
  if (kind === 'removed' && !values) return identityInFamily([kind, name], [...oldContent(block), [PLACE, '', place]]);
  const isWrapper = values !== undefined;
  const { shape, parts } = newContent(isWrapper ? { ...block, children: [] } : block);
  const faults = parts.flatMap(([what, , value]) => brokenValuesIn(value).map((broken) => `${what} "${broken}"`));
  const identity = identityInFamily([kind, name, isWrapper, shape, faults], [...parts, [PLACE, '', place]]);
  return { ...identity, fault: faults[0] };
}
