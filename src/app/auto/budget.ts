// What a film gives up in order to be smaller, or to be made at all.
import { clamp } from "../../core/arithmetic.js";

export interface Thrift {
  maxFrames: number;
  /** In place of the default size. */
  pixels?: number;
  /** In generations. */
  longest?: number;
  /** Below this many frames, size is given up first. */
  keptFrames?: number;
}

/** A film that was too heavy. About this share of it was within the limit. */
export interface Excess {
  frames: number;
  pixels: number;
  share: number;
}

/** The frames that are kept are this share of the first try's, within these bounds. */
const [KEPT_SHARE, FEWEST_KEPT, MAX_KEPT] = [1 / 4, 4, 50];
/** In pixels: the size at which those go too, and the least of all. */
const [SMALL, SMALLEST] = [64, 16];
/** A try aims this far under the limit, since later frames are often heavier. */
const AIM = 0.85;
/** A run that met a limit is cut to this share. A loop counts as this many generations. */
const [CUT, LOOP_LENGTH] = [1 / 8, 800];

/** Ever lighter films: with fewer frames, then smaller, then down to one frame and a few pixels. */
export function* lighterThan(tried: Thrift, excess: Excess): Generator<Thrift> {
  const share = AIM * excess.share;
  const keptFrames =
    tried.keptFrames ?? clamp(Math.ceil(excess.frames * KEPT_SHARE), FEWEST_KEPT, MAX_KEPT);
  let thrift = { ...tried, keptFrames };
  let frames = Math.min(tried.maxFrames, excess.frames);
  let pixels = tried.pixels ?? excess.pixels;
  for (const [fewest, smallest] of [
    [keptFrames, SMALL],
    [1, SMALLEST],
  ] as const) {
    while (frames > fewest) {
      frames = Math.max(fewest, Math.floor(frames * share));
      yield (thrift = { ...thrift, maxFrames: frames });
    }
    while (pixels > smallest) {
      // Video wants even sides.
      pixels = Math.max(smallest, 2 * Math.floor((pixels * Math.sqrt(share)) / 2));
      yield (thrift = { ...thrift, pixels });
    }
  }
}

export function shorterThan(tried: Thrift, ticks: number | "auto" | undefined): Thrift[] {
  return [
    { ...tried, longest: Math.ceil(CUT * (typeof ticks === "number" ? ticks : LOOP_LENGTH)) },
  ];
}
