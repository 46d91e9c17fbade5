import type { ImageSettings } from '../../operations/images.js';
import { Invocation } from './invocation.js';

export function imageSettingsOf(cli: Invocation): ImageSettings {
  return {
    threshold: cli.number('threshold', { max: 1 }),
    localThreshold: cli.text('local-threshold') === 'off' ? false : cli.number('local-threshold', { max: 1 }),
    diff: cli.text('diff'),
  };
}
