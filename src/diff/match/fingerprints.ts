import { type Element, walk } from '../../page/tree/tree.js';

export interface Fingerprint {
  /** Equal for equal subtrees. */
  exact: number;
  /** Equal for subtrees that differ only in attributes. 0 when there is no text to go by. */
  content: number;
}

/** Two 32-bit lanes. A collision could only blur an explanation: verdicts compare text. */
class Hash {
  private low = 0x811c9dc5 | 0;
  private high = 0x1b873593;

  word(word: number): void {
    this.low = Math.imul(this.low ^ word, 0x01000193);
    this.high = Math.imul((this.high << 5) | (this.high >>> 27), 0x5bd1e995) + word;
  }

  text(text: string): void {
    for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index));
    this.word(-1);
  }

  add(other: Hash): void {
    this.word(other.low ^ (other.low >>> 15));
    this.word(other.high | 0);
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
      level.content.text(element.name);
      for (const { name, value } of element.attributes) {
        level.attributes.text(name);
        level.attributes.text(value);
      }
      levels.push(level);
    };
    const close = (element: Element): void => {
      const { content, attributes, hasText } = levels.pop()!;
      attributes.add(content);
      this.known.set(element, { exact: attributes.value(), content: hasText ? content.value() : 0 });
      const parent = levels.at(-1);
      if (!parent) return;
      parent.content.add(content);
      parent.attributes.add(attributes);
      parent.hasText ||= hasText;
    };
    open(root);
    walk(
      root,
      (node) => {
        if (node.kind === 'element') return open(node);
        const level = levels.at(-1)!;
        level.content.text(node.value);
        level.hasText = true;
      },
      close,
    );
    close(root);
    return this.known.get(root)!;
  }
}
