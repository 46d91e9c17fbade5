import { equalEnds } from '../../base/equal-ends.js';
import { type Element, walk } from '../../page/tree/tree.js';
import { Equality } from './equality.js';
import { Fingerprints } from './fingerprints.js';

/** The opening of a subtree tells it from its siblings, and a cap keeps each comparison cheap. */
const MAX_FEATURES = 120;
const MAX_TEXT = 800;
/** This is about a second of comparing. Past it, elements are paired by position alone. */
const WORK_BUDGET = 20_000_000;
/** From here up, two elements are more likely one that was edited than two. */
export const ALIKE = 0.5;
/** How many characters at the two ends of a text are compared. */
const MAX_END_LENGTH = 40;

interface Features {
  words: Set<string>;
  own: Set<string>;
  markup: Set<string>;
  text: string;
}

const FEATURE_WEIGHTS = [
  { part: 'words', weight: 4 },
  { part: 'own', weight: 1.5 },
  { part: 'markup', weight: 1 },
] as const;

function addAttributes({ attributes }: Element, features: Set<string>): void {
  for (const { name, value } of attributes) {
    if (name === 'class') {
      for (const word of value.split(' ')) features.add(word);
    } else {
      features.add(`${name}=${value}`);
    }
  }
}

function featuresOf(element: Element): Features {
  const own = new Set<string>();
  const markup = new Set<string>();
  let text = '';
  let visited = 0;
  addAttributes(element, own);
  walk(element, (node) => {
    if (node.kind === 'element') {
      markup.add(node.name);
      addAttributes(node, markup);
    } else {
      text += ` ${node.value.slice(0, MAX_TEXT)}`;
    }
    visited++;
    return visited > MAX_FEATURES || text.length > MAX_TEXT ? 'stop' : undefined;
  });
  return { words: new Set(text.match(/\S+/g)), own, markup, text };
}

/** Tells "600.00" from "12.00" as the successor of "640.00", where whole words cannot. */
function sharedEnds(a: string, b: string): number {
  const [start, end] = equalEnds(a, b, MAX_END_LENGTH);
  return (start + end) / Math.max(1, Math.min(MAX_END_LENGTH, Math.max(a.length, b.length)));
}

/** Judges how alike two elements are, for one pair of pages. */
export class Similarity {
  readonly fingerprints: Fingerprints = new Fingerprints();
  private readonly features = new Map<Element, Features>();
  private readonly equality = new Equality();
  private work = 0;

  get exhausted(): boolean {
    return this.work > WORK_BUDGET;
  }

  equal(a: Element, b: Element): boolean {
    return this.equality.equal(a, b);
  }

  /** From 0 to 1. Text weighs most, then the element's own attributes, then the markup inside it. */
  score(a: Element, b: Element): number {
    if (this.fingerprints.of(a).exact === this.fingerprints.of(b).exact) return 1;
    if (this.exhausted) return 0;
    const first = this.cachedFeatures(a);
    const second = this.cachedFeatures(b);
    let total = 0.3 * sharedEnds(first.text, second.text);
    let weights = 0.4;
    for (const { part, weight } of FEATURE_WEIGHTS) {
      const left = first[part];
      const right = second[part];
      if (left.size + right.size === 0) continue;
      let shared = 0;
      for (const feature of left) {
        if (right.has(feature)) shared++;
      }
      this.work += left.size + 4;
      total += (weight * 2 * shared) / (left.size + right.size);
      weights += weight;
    }
    return total / weights;
  }

  private cachedFeatures(element: Element): Features {
    let features = this.features.get(element);
    if (!features) {
      features = featuresOf(element);
      this.features.set(element, features);
    }
    return features;
  }
}
