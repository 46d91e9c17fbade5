/** An outcome as pending notes and run records hold it. Keys that a later release adds are let through. */
import * as v from 'valibot';
import type { Schema } from '../base/validate.js';
import { imageJson } from '../check/kinds/image-text.js';
import { OUTCOME_KINDS, type Outcome } from '../check/outcome.js';
import type { Cause } from '../diff/causes/cause.js';
import type { Size } from '../image/geometry.js';
import type { FoundCause } from '../style/causes.js';
import { releasedCauses } from './released-causes.js';

const TEXT_OR_NULL = v.nullable(v.string());

const CHANGE = v.looseObject({
  kind: v.picklist(['text', 'attribute', 'added', 'removed', 'moved']),
  selector: v.string(),
  place: v.string(),
  context: TEXT_OR_NULL,
  attribute: v.optional(v.string()),
  before: TEXT_OR_NULL,
  after: TEXT_OR_NULL,
  cause: v.optional(v.string(), ''),
  shape: v.optional(v.string()),
  marked: v.optional(v.tuple([v.string(), v.string()])),
});

const TEXTS = v.array(v.string());

const CAUSE = v.looseObject({
  key: v.string(),
  places: v.array(TEXTS),
  context: v.optional(v.string()),
  effects: v.array(TEXT_OR_NULL),
  fields: v.optional(TEXTS),
  count: v.number(),
  knockOn: v.optional(v.number()),
  lines: v.optional(TEXTS),
  family: v.optional(v.string()),
  parts: v.optional(v.array(v.tuple([v.string(), v.string(), v.string(), v.nullish(v.string())]))),
  varies: v.optional(TEXTS),
} satisfies Record<keyof Cause, unknown>);

const STYLE_CAUSE = v.looseObject({
  key: v.string(),
  selector: v.string(),
  elements: v.number(),
  properties: v.array(v.object({ name: v.string(), before: v.string(), after: v.string() })),
  rules: v.array(
    v.object({ selector: v.string(), source: v.string(), line: v.number(), property: v.string(), value: v.string() }),
  ),
  origin: v.optional(v.number()),
  signatures: TEXTS,
} satisfies Record<keyof FoundCause, unknown>);

/** Version 1 spells a size as `1280×720`. */
const SIZE = v.pipe(
  v.string(),
  v.regex(/^\d+×\d+$/),
  v.transform((text): Size => {
    const [width, height] = text.split('×');
    return { width: Number(width), height: Number(height) };
  }),
);

const IMAGE = v.looseObject({
  rmse: v.number(),
  localRmse: v.number(),
  exceeded: v.array(v.looseObject({ limit: v.string(), score: v.number(), allowed: v.number() })),
  regions: v.array(v.looseObject({ x: v.number(), y: v.number(), width: v.number(), height: v.number() })),
  elements: v.array(TEXT_OR_NULL),
  sizes: v.tuple([SIZE, SIZE]),
});

const STORED = v.looseObject({
  kind: v.picklist(OUTCOME_KINDS),
  status: v.picklist(['passed', 'written', 'updated', 'failed', 'missing']),
  name: v.string(),
  golden: TEXT_OR_NULL,
  reason: v.optional(v.string()),
  causes: v.optional(v.array(CAUSE)),
  changes: v.array(CHANGE),
  changeCount: v.number(),
  diff: v.string(),
  diffCut: v.number(),
  hints: v.array(v.string()),
  hasNoise: v.optional(v.boolean()),
  image: v.optional(IMAGE),
  styles: v.optional(v.array(STYLE_CAUSE)),
  appliedStyles: v.optional(TEXTS),
  pending: v.optional(v.object({ received: v.string(), before: v.optional(v.string()), diff: v.optional(v.string()) })),
  stamp: v.optional(v.object({ at: v.number(), digest: v.string() })),
  test: v.optional(
    v.looseObject({
      file: v.string(),
      name: v.string(),
      line: v.optional(v.number()),
      project: v.optional(v.string()),
    }),
  ),
  suite: v.optional(v.string()),
  rejected: v.optional(v.boolean()),
} satisfies Record<Exclude<keyof Outcome, 'diffDigest'>, unknown>);

export const OUTCOME: Schema<Outcome> = v.pipe(
  STORED,
  v.transform((outcome): Outcome =>
    outcome.causes || outcome.changes.length === 0 ? outcome : { ...outcome, ...releasedCauses(outcome) },
  ),
);

export function storedOutcome(outcome: Outcome): object {
  return { ...outcome, image: outcome.image && imageJson(outcome.image) };
}
