/** What a snapshot holds beside the markup when a browser opened the page. */
import * as v from 'valibot';
import type { Schema } from '../../base/validate.js';
import type { PageError } from '../../capture/visit/page-errors.js';
import { VIEWPORT, type Viewport } from '../../capture/visit/window.js';
import { READING } from '../../style/reading-schema.js';
import type { StyleReading } from '../../style/reading.js';

/** How the page was opened. A recheck opens it the same way. */
export interface BrowserSettings {
  viewport: Viewport;
  waitFor?: string;
}

export interface Rendering {
  errors: PageError[];
  styles: StyleReading;
}

export const BROWSER_SETTINGS: Schema<BrowserSettings> = v.object({
  viewport: VIEWPORT,
  waitFor: v.optional(v.string()),
});

export const RENDERING: Schema<Rendering> = v.object({
  errors: v.array(
    v.object({ kind: v.picklist(['exception', 'console']), message: v.string(), source: v.optional(v.string()) }),
  ),
  styles: v.custom<StyleReading>((value) => v.is(READING, value)),
});
