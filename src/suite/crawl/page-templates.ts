/** Sorts pages into templates, and chooses a few of each. */
import { groupBy } from '../../base/group-by.js';
import { UrlShapes } from '../walk/url-shapes.js';

/** Two pages are one template while they differ in no more than this share of the parts that are not the site's frame. */
const MAX_DISTANCE = 0.5;
/** A badge or a picture more makes no new template. */
const SMALL_DIFFERENCE = 1;
/** A part that pages of this share of all shapes have belongs to the frame. */
const FRAME_SHARE = 0.8;
/** Pages of one shape that are built in more ways than this differ in their content. */
const MAX_TEMPLATES = 5;

export interface FoundPage {
  path: string;
  structure: number[];
  /** It is a case already, or was one that the user took out. */
  isTaken: boolean;
}

export interface Template {
  shape: string;
  pages: FoundPage[];
}

const byPath = new Intl.Collator('en', { numeric: true }).compare;

/** Plain URLs first, and then as a person would sort them. */
export function inPathOrder<T extends { path: string }>(pages: T[]): T[] {
  return pages.toSorted((a, b) => byPath(a.path, b.path));
}

function difference(a: Set<number>, b: Set<number>): { apart: number; all: number } {
  let shared = 0;
  for (const part of a) if (b.has(part)) shared++;
  return { apart: a.size + b.size - 2 * shared, all: a.size + b.size - shared };
}

function frameOf(shapes: FoundPage[][]): Set<number> {
  const votes = new Map<number, number>();
  for (const pages of shapes) {
    for (const [part, found] of groupBy(
      pages.flatMap(({ structure }) => structure),
      (number) => number,
    )) {
      if (found.length === pages.length) votes.set(part, (votes.get(part) ?? 0) + 1);
    }
  }
  return new Set([...votes].flatMap(([part, amount]) => (amount >= FRAME_SHARE * shapes.length ? part : [])));
}

function splitByStructure(pages: FoundPage[], frame: Set<number>): FoundPage[][] {
  const kinds: { parts: Set<number>; pages: FoundPage[] }[] = [];
  for (const page of pages) {
    const parts = new Set(page.structure.filter((part) => !frame.has(part)));
    const distances = kinds.map((kind) => {
      const { apart, all } = difference(kind.parts, parts);
      return apart <= SMALL_DIFFERENCE ? 0 : apart / all;
    });
    const least = Math.min(...distances);
    if (least <= MAX_DISTANCE || kinds.length === MAX_TEMPLATES) kinds[distances.indexOf(least)]!.pages.push(page);
    else kinds.push({ parts, pages: [page] });
  }
  return kinds.map((kind) => kind.pages);
}

/** `otherPaths` are those that were found and not fetched. They show where the site has lists. */
export function templatesOf(pages: FoundPage[], otherPaths: string[]): { templates: Template[]; shapes: UrlShapes } {
  const shapes = new UrlShapes();
  shapes.learn([...pages.map(({ path }) => path), ...otherPaths]);
  const byShape = groupBy(inPathOrder(pages), ({ path }) => shapes.of(path));
  const frame = frameOf([...byShape.values()]);
  const templates = [...byShape].flatMap(([shape, alike]) =>
    splitByStructure(alike, frame).map((ofKind) => ({ shape, pages: ofKind })),
  );
  return { templates, shapes };
}

/** The pages to add, so that a template has `most`: each time the one that shows the most parts not yet covered. */
export function choosePages({ pages }: Template, most: number): FoundPage[] {
  const taken = pages.filter(({ isTaken }) => isTaken);
  const rest = pages.filter(({ isTaken }) => !isTaken);
  if (taken.length + rest.length <= most) return rest;
  const covered = new Set(taken.flatMap(({ structure }) => structure));
  const chosen: FoundPage[] = [];
  while (taken.length + chosen.length < most) {
    // The first in order is the plainest, such as the first page of a list.
    const gains = rest.map(({ structure }) =>
      covered.size === 0 ? 0 : structure.filter((part) => !covered.has(part)).length,
    );
    const [page] = rest.splice(gains.indexOf(gains.reduce((a, b) => Math.max(a, b))), 1);
    chosen.push(page!);
    for (const part of page!.structure) covered.add(part);
  }
  return chosen;
}
