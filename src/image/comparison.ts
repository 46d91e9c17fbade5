import type { Box, Size } from './geometry.js';

/** The verdict on two images, as plain JSON. When the sizes differ, the scores cover the top left part they share. */
export interface ImageComparison {
  pass: boolean;
  /** Root mean square error over the compared pixels: 0 is equal, 1 is black against white. */
  rmse: number;
  /** The same for the worst 8×8 window. */
  localRmse: number;
  /** Where a failing pair differs: what only one image covers, then the worst first. At most 20; none on a pass. */
  regions: Box[];
  /** How many regions there were before the cap. */
  regionCount: number;
  /** Different sizes fail, whether or not a limit is exceeded. */
  sizeChanged: boolean;
  beforeSize: Size;
  afterSize: Size;
  /** The limit that was applied to `rmse`. */
  threshold: number;
  /**
   * The limits that tripped. Two are parts of the default local limit, and no options: `localLumaThreshold` for the
   * brightness of lossy images, and `faintThreshold` for faint lines and areas that all other limits pass.
   */
  exceeded: {
    limit: 'threshold' | 'localThreshold' | 'localLumaThreshold' | 'faintThreshold';
    score: number;
    allowed: number;
  }[];
}

/** What errors call the two images, such as their paths. */
export interface ImageLabels {
  before: string;
  after: string;
}

export interface ImageInspection {
  comparison: ImageComparison;
  /** A PNG with the changed pixels marked and the regions outlined. */
  diffPicture(this: void): Promise<Uint8Array>;
}
