/** A mask that calibration proposes. */
export interface FoundMask {
  mask: string;
  /** It hides a whole text or element, which is the last resort. */
  whole: boolean;
  /** Some of the values that it hides. */
  hides: string[];
}
