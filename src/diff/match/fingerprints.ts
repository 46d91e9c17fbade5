import { type Element, walk } from '../../page/tree/tree.js';

export interface Fingerprint {
  /** Equal for equal subtrees. */
  exact: number;
  /** Equal for subtrees that differ only in attributes. 0 when there is no text to go by. */
  content: number;
}

/** A hash of two 32-bit halves. A collision could only blur an explanation: verdicts compare text. */
class Hash {
  private low = 0x811c9dc5 | 0;
  private high = 0x1b873593;

  addWord(word: number): void {
    this.low = Math.imul(this.low ^ word, 0x01000193);
    this.high = Math.imul((this.high << 5) | (this.high >>> 27), 0x5bd1e995) + word;
  }

  addText(text: string): void {
    for (let index = 0; index < text.length; index++) this.addWord(text.charCodeAt(index));
    this.addWord(-1);
  }

  addHash(other: Hash): void {
    this.addWord(other.low ^ (other.low >>> 15));
    this.addWord(other.high | 0);
  }

  value(): number {
    return (this.high >>> 11) * 2 ** 32 + (this.low >>> 0);
  }
}

interface Level {
  content: Hash;
  attributes: Hash;
  hasText: boolean;
}

/** Gives equal subtrees equal numbers. Each subtree is hashed once, and only when it is asked about. */
export class Fingerprints {
  private readonly known = new Map<Element, Fingerprint>();

  of(element: Element): Fingerprint {
    return this.known.get(element) ?? this.compute(element);
  }

  private compute(root: Element): Fingerprint {
    const levels: Level[] = [];
    const open = (element: Element): void => {
      const level = { content: new Hash(), attributes: new Hash(), hasText: false };
      level.content.addText(element.name);
      for (const { name, value } of element.attributes) {
        level.attributes.addText(name);
        level.attributes.addText(value);
      }
      levels.push(level);
    };
    const close = (element: Element): void => {
      const { content, attributes, hasText } = levels.pop()!;
      attributes.addHash(content);
      this.known.set(element, { exact: attributes.value(), content: hasText ? content.value() : 0 });
      const parent = levels.at(-1);
      if (!parent) return;
      parent.content.addHash(content);
      parent.attributes.addHash(attributes);
      parent.hasText ||= hasText;
    };
    open(root);
    walk(
      root,
      (node) => {
        if (node.kind === 'element') return open(node);
        const level = levels.at(-1)!;
        level.content.addText(node.value);
        level.hasText = true;
      },
      close,
    );
    close(root);
    return this.known.get(root)!;
  }
}
