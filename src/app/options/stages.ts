// From what the user typed to each stage's own options. No stage sees the settings themselves.
import type { ReadOptions } from "../../formats/read.js";
import type { SoupOptions } from "../../formats/soup.js";
import type { BoardOptions, PlanOptions } from "../../plan/options.js";
import { DEFAULT_BOARD } from "../../plan/placement.js";
import type { ColourOptions } from "../../render/palette.js";
import type { FilmOptions } from "../../render/renderer.js";
import { secondsAFrame } from "./playback.js";
import type { Settings } from "./settings.js";

export function readOptionsOf(
  { inputFormat, liveMark, rule }: Settings,
  name: string,
): ReadOptions {
  return { name, inputFormat, liveMark, rule };
}

export function soupOptionsOf(settings: Settings): SoupOptions {
  const { grid, rule, seed = 1, density = 0.35, rotate = 0 } = settings;
  const size = typeof grid === "object" ? grid : undefined;
  return { size, fallback: DEFAULT_BOARD, rule, seed, density, isSideways: rotate % 180 !== 0 };
}

export function boardOptionsOf({ grid, edges, offset, seamless = false }: Settings): BoardOptions {
  return { size: grid, edges, offset, isLoop: seamless };
}

export function planOptionsOf(settings: Settings, isStill: boolean): PlanOptions {
  const { ticks, from = 1, every = 1, seamless, trail = 0, hold = 0, plays = "forever" } = settings;
  return {
    board: boardOptionsOf(settings),
    first: from - 1,
    length: seamless ? "loop" : ticks === "auto" ? "story" : ticks,
    every,
    isStill,
    lookBack: trail,
    searchLimit: settings.limit,
    timing: { secondsAFrame: secondsAFrame(settings), hold, plays },
  };
}

export function filmOptionsOf(settings: Settings, isSheet: boolean): FilmOptions {
  const { size, cell, margin, lines, label, seamless } = settings;
  // A tick would jump where a loop starts again. On a sheet it is what tells the panels apart.
  const usualLabel = seamless && !isSheet ? false : "{tick}";
  return {
    layout: { longerSide: size, tileSide: cell, margin, hasLines: lines !== false },
    colours: colourOptionsOf(settings),
    label: (label ?? usualLabel) || undefined,
  };
}

function colourOptionsOf(settings: Settings): ColourOptions {
  const { theme, alive, dead, lines, background, ink, trail } = settings;
  return { theme, alive, dead, lines: lines || undefined, background, ink, trail };
}
