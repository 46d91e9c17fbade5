import type { Size } from '../../../image/geometry.js';
import type { Spot } from '../../../image/spots.js';
import { element } from './dom.js';

export type Role = 'before' | 'after' | 'changes';

const CAPTIONS = { before: 'Before', after: 'After', changes: 'Changed pixels' };
/** Of more regions, only the current one is outlined besides. */
const MAX_OUTLINES = 200;

/** One picture in a box that scrolls, under a caption that does not. Lengths are in image pixels. */
export class Pane {
  readonly role: Role;
  readonly figure: HTMLElement;
  readonly scroller: HTMLElement;
  /** Settles when the size of the picture is known. */
  readonly loaded: Promise<void>;
  private readonly image = element('img');
  private readonly outlines = element('div');
  private readonly layer = element('div', 'layer', this.image, this.outlines);
  private readonly sheet = element('div', 'sheet', this.layer);

  constructor(role: Role, url: string) {
    const caption = element('figcaption', '', CAPTIONS[role]);
    this.role = role;
    this.scroller = element('div', 'scroller', this.sheet);
    this.figure = element('figure', role, caption, this.scroller);
    this.loaded = new Promise((resolve) => {
      const settle = (note: () => string) => (): void => {
        caption.append(element('span', 'muted', note()));
        resolve();
      };
      this.image.addEventListener(
        'load',
        settle(() => ` ${this.size.width}×${this.size.height}`),
      );
      this.image.addEventListener(
        'error',
        settle(() => ' cannot be read'),
      );
    });
    Object.assign(this.image, { alt: CAPTIONS[role], draggable: false, src: url });
  }

  get size(): Size {
    return { width: this.image.naturalWidth, height: this.image.naturalHeight };
  }

  /** The row of this picture at which a region starts. */
  topOf(spot: Spot): number {
    return { before: spot.beforeY, after: spot.afterY, changes: spot.y }[this.role];
  }

  /** Puts the picture `top` rows down on a sheet, which is the same for the panes that scroll together. */
  place(sheet: Size, top: number, scale: number): void {
    const pixels = (length: number): string => `${length * scale}px`;
    Object.assign(this.sheet.style, { width: pixels(sheet.width), height: pixels(sheet.height) });
    Object.assign(this.layer.style, {
      top: pixels(top),
      width: pixels(this.size.width),
      height: pixels(this.size.height),
    });
    this.layer.classList.toggle('enlarged', scale >= 2);
  }

  /** The diff picture has its outlines drawn in. Rows that this side lacks show as a line. */
  outline(spots: Spot[], current?: Spot): void {
    const shown =
      this.role === 'changes' ? [] : spots.filter((spot, index) => index < MAX_OUTLINES || spot === current);
    const { width, height } = this.size;
    const share = (length: number, whole: number): string => `${(100 * length) / whole}%`;
    const boxes = shown.map((spot) => {
      const isLacking = spot.kind === (this.role === 'before' ? 'added' : 'removed') && spot.x === 0;
      const box = element('i', spot === current ? 'current' : '');
      box.classList.toggle('line', isLacking);
      Object.assign(box.style, {
        left: share(spot.x, width),
        top: share(this.topOf(spot), height),
        width: share(spot.width, width),
        height: share(isLacking ? 0 : spot.height, height),
      });
      return box;
    });
    this.outlines.replaceChildren(...boxes);
  }
}
