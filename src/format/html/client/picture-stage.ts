/** Lays the panes of one screenshot out at one scale, and keeps them on the same place. */
import type { Size } from '../../../image/geometry.js';
import type { Spot } from '../../../image/spots.js';
import type { Pane } from './picture-pane.js';

/** Body text can still be read at this scale. */
const READABLE = 0.75;
const MIN_SCALE = 0.02;
const MAX_SCALE = 8;
/** Screen pixels kept free around a region. */
const MARGIN = 24;

export class PictureStage {
  private readonly panes: Pane[];
  private readonly spots: Spot[];
  private readonly onScale: (scale: number) => void;
  private spot: Spot | undefined;
  /** The scale that the reader chose, which then holds for every region. */
  private zoom: number | undefined;
  private scale = 1;

  constructor(panes: Pane[], spots: Spot[], onScale: (scale: number) => void) {
    this.panes = panes;
    this.spots = spots;
    this.spot = spots[0];
    this.onScale = onScale;
    for (const pane of panes) pane.scroller.addEventListener('scroll', () => this.follow(pane));
  }

  /** Scrolls to a region, or again to the current one. */
  show(spot: Spot | undefined = this.spot): void {
    this.spot = spot;
    const [lead] = this.shown();
    if (!lead) return;
    this.layOut(this.zoom ?? this.readableScale(lead));
    for (const pane of this.panes) pane.outline(this.spots, spot);
    if (!spot) return;
    const { clientWidth, clientHeight } = lead.scroller;
    const before = (room: number, length: number, least: number): number =>
      Math.max(least, (room - length * this.scale) / 2);
    this.scrollTo(
      spot.x * this.scale - before(clientWidth, spot.width, MARGIN),
      (lead.topOf(spot) + this.offsetOf(lead)) * this.scale - before(clientHeight, spot.height, clientHeight / 4),
    );
  }

  /** Zooms around the middle of what shows. */
  zoomBy(factor: number): void {
    const [lead] = this.shown();
    if (!lead) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = lead.scroller;
    const wasInView = this.isInView(lead);
    this.zoom = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.scale * factor));
    if (wasInView) return this.show();
    const growth = this.zoom / this.scale;
    this.layOut(this.zoom);
    this.scrollTo(
      (scrollLeft + clientWidth / 2) * growth - clientWidth / 2,
      (scrollTop + clientHeight / 2) * growth - clientHeight / 2,
    );
  }

  /** To the whole width, or back from there to a readable size. */
  toggleFit(): void {
    const fitting = this.fittingScale(this.shown()[0]!);
    this.zoom = this.zoom === fitting ? undefined : fitting;
    this.show();
  }

  private shown(): Pane[] {
    return this.panes.filter(({ scroller }) => scroller.clientWidth > 0);
  }

  private isInView(pane: Pane): boolean {
    if (!this.spot) return false;
    const top = (pane.topOf(this.spot) + this.offsetOf(pane)) * this.scale - pane.scroller.scrollTop;
    return top >= 0 && top <= pane.scroller.clientHeight;
  }

  private fittingScale({ scroller }: Pane): number {
    return Math.min(1, scroller.clientWidth / Math.max(1, ...this.panes.map(({ size }) => size.width)));
  }

  private readableScale(lead: Pane): number {
    const fitting = this.fittingScale(lead);
    if (!this.spot || fitting >= READABLE) return fitting;
    return Math.max(READABLE, Math.min(1, (lead.scroller.clientWidth - 2 * MARGIN) / this.spot.width));
  }

  /** How far a side is moved down, so that the current region is level in both though rows came or went above it. */
  private offsetOf(pane: Pane): number {
    if (!this.spot || pane.role === 'changes') return 0;
    return Math.max(this.spot.beforeY, this.spot.afterY) - pane.topOf(this.spot);
  }

  private layOut(scale: number): void {
    const shown = this.shown();
    const sheet: Size = {
      width: Math.max(...shown.map(({ size }) => size.width)),
      height: Math.max(...shown.map((pane) => pane.size.height + this.offsetOf(pane))),
    };
    for (const pane of shown) pane.place(sheet, this.offsetOf(pane), scale);
    this.scale = scale;
    this.onScale(scale);
  }

  private scrollTo(left: number, top: number): void {
    for (const { scroller } of this.shown()) scroller.scrollTo(left, top);
  }

  private follow({ scroller }: Pane): void {
    for (const { scroller: other } of this.shown()) {
      const apart = Math.abs(other.scrollLeft - scroller.scrollLeft) + Math.abs(other.scrollTop - scroller.scrollTop);
      if (scroller.clientWidth > 0 && apart >= 1) other.scrollTo(scroller.scrollLeft, scroller.scrollTop);
    }
  }
}
