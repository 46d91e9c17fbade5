import type { AddedMasks } from '../../operations/add-masks.js';
import { Invocation } from '../invocation/invocation.js';

export function addedMaskLines({ context }: Invocation, masks: string[], { path, added }: AddedMasks): string[] {
  const lines = masks.map((mask) => (added.includes(mask) ? `  + ${mask}` : `  = ${mask} (already present)`));
  return [`Noise selectors written to ${context.files.display(path)}:`, ...lines];
}
