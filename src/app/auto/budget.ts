// What a film gives up in order to have fewer bytes, or to be made at all.
//
// A film that is too large gives up frames and size in turn, and each only as far as it must. For
// one that starts with 120 frames at 480 pixels, the stages are:
//
//     frames   120 -> 30                 30 -> 1
//     pixels               480 -> 64                64 -> 16
import { clamp } from "../../core/arithmetic.js";

/** The limits within which --auto makes its choices. They never override the user's options. */
export interface FilmBudget {
  maxFrames: number;
  /** The picture's longer side, in place of the default size. */
  pixels?: number;
  maxTicks?: number;
  /** The film keeps this many frames until its size has been given up. */
  keptFrames?: number;
}

/** What is known of an attempt that had too many bytes. */
export interface Overrun {
  frames: number;
  pixels: number;
  /** An estimate of the share of the film that would have fitted within the limit. */
  fittingShare: number;
  isSmooth: boolean;
}

/** `keptFrames` is this share of the first attempt's frames, within the next two bounds. */
const KEPT_FRAMES_SHARE = 1 / 4;
const MIN_KEPT_FRAMES = 4;
const MAX_KEPT_FRAMES = 50;
/** A smooth film keeps this share, with no bounds, or it would be smooth no longer. */
const SMOOTH_KEPT_FRAMES_SHARE = 1 / 2;
/** When the picture is down to this many pixels across, the kept frames are given up too. */
const SMALL_PIXELS = 64;
const MIN_PIXELS = 16;
/** An attempt aims at this share of the limit, since later frames often take more bytes. */
const TARGET_SHARE = 0.85;
/** A run that exceeded a limit of the program, such as its memory, is cut to this share. */
const SHORTENED_SHARE = 1 / 8;
/** For that purpose a run with no number of ticks, such as a loop, counts as this many. */
const ASSUMED_TICKS = 800;

/** Yields ever smaller budgets than the one that overran, down to one frame of a few pixels. */
export function* listSmallerBudgets(last: FilmBudget, overrun: Overrun): Generator<FilmBudget> {
  const share = TARGET_SHARE * overrun.fittingShare;
  const keptFrames =
    last.keptFrames ??
    (overrun.isSmooth
      ? Math.ceil(overrun.frames * SMOOTH_KEPT_FRAMES_SHARE)
      : clamp(Math.ceil(overrun.frames * KEPT_FRAMES_SHARE), MIN_KEPT_FRAMES, MAX_KEPT_FRAMES));
  const stages = [
    { minFrames: keptFrames, minPixels: SMALL_PIXELS },
    { minFrames: 1, minPixels: MIN_PIXELS },
  ];
  let budget = { ...last, keptFrames };
  let frames = Math.min(last.maxFrames, overrun.frames);
  let pixels = last.pixels ?? overrun.pixels;
  for (const { minFrames, minPixels } of stages) {
    while (frames > minFrames) {
      frames = Math.max(minFrames, Math.floor(frames * share));
      budget = { ...budget, maxFrames: frames };
      yield budget;
    }
    while (pixels > minPixels) {
      // Bytes go by area, so a side shrinks by the square root. Video wants it to be even.
      pixels = Math.max(minPixels, 2 * Math.floor((pixels * Math.sqrt(share)) / 2));
      budget = { ...budget, pixels };
      yield budget;
    }
  }
}

/** Returns the budget to try after a run of these `ticks` has exceeded a limit of the program. */
export function withFewerTicks(last: FilmBudget, ticks: number | "auto" | undefined): FilmBudget {
  const tickCount = typeof ticks === "number" ? ticks : ASSUMED_TICKS;
  return { ...last, maxTicks: Math.ceil(SHORTENED_SHARE * tickCount) };
}
