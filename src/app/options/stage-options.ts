// From what the user typed to each stage's own options. No stage sees the settings themselves.
import type { ReadOptions } from "../../formats/read.js";
import type { SoupOptions } from "../../formats/soup.js";
import { DEFAULT_BOARD } from "../../plan/board/placement.js";
import type { BoardOptions, Keyframe, PaceOptions, PlanOptions } from "../../plan/model/options.js";
import { isComparison, type PanelPatterns } from "../../plan/model/panel.js";
import { DEFAULT_LENGTH } from "../../plan/time/range.js";
import { trailLengthOf } from "../../render/colours/palette.js";
import type { ColourOptions } from "../../render/colours/scheme.js";
import { maxAgeOf, SHADES } from "../../render/colours/shades.js";
import { chooseLabelRole } from "../../render/page/label-text.js";
import type { FilmOptions } from "../../render/page/page.js";
import { listViewAspects } from "../../render/renderer.js";
import { checkConflicts, hasFrameRate, secondsPerFrame, type Settings } from "./settings.js";

export function toReadOptions(
  { inputFormat, liveMark, inputWidth, rule, shade }: Settings,
  name: string,
): ReadOptions {
  return { name, inputFormat, liveMark, width: inputWidth, rule, marks: shade === "marks" };
}

export function toSoupOptions(settings: Settings): SoupOptions {
  const { grid, rule, shade, seed = 1, density = 0.35, rotate = 0 } = settings;
  const size = typeof grid === "object" ? grid : undefined;
  const states = { rule, marks: shade === "marks" };
  return {
    size,
    fallbackSize: DEFAULT_BOARD,
    ...states,
    seed,
    density,
    isQuarterTurned: rotate % 180 !== 0,
  };
}

export function toBoardOptions(settings: Settings): BoardOptions {
  checkConflicts(settings);
  const { grid, edges, offset, seamless = false, camera, shots } = settings;
  const isShown = shots ? false : camera && camera === "board";
  return { size: grid, edges, offset, isLoop: seamless, isShown };
}

/** `picture` is undefined for an output that has none. */
export function toPlanOptions(
  settings: Settings,
  isStill: boolean,
  picture: FilmOptions | undefined,
): PlanOptions {
  const colours = toColourOptions(settings);
  const trail = trailLengthOf(colours, 2);
  return {
    board: toBoardOptions(settings),
    camera: settings.shots ?? settings.camera,
    aspects: picture && (() => listViewAspects(picture)),
    ...toTimeOptions(settings),
    isStill,
    trail,
    lookBack: Math.max(trail, colours.shade ? maxAgeOf(SHADES[colours.shade]) - 1 : 0),
    needsPopulationHistory: picture?.footer.hasChart,
    searchLimit: settings.limit,
  };
}

export function toFilmOptions(
  settings: Settings,
  isSheet: boolean,
  lineup?: PanelPatterns,
): FilmOptions {
  const { size, cell, margin, lines, seamless, chart, legend = false, columns } = settings;
  // A tick would jump where a loop starts again. On a sheet it is what tells the frames apart.
  const label = (settings.label ?? (seamless && !isSheet ? false : "{tick}")) || undefined;
  return {
    layout: {
      ...(typeof size === "object" ? { exactSize: size } : { longerSide: size }),
      tileSide: cell,
      margin,
      hasLines: lines !== false,
    },
    footer: { hasLegend: legend, hasChart: Boolean(chart) },
    colours: toColourOptions(settings),
    label,
    comparison:
      lineup && isComparison(lineup)
        ? { panels: lineup.length, columns, labelRole: chooseLabelRole(label ?? "", lineup) }
        : undefined,
  };
}

/** With the theme's colours in place of transparency. */
export function withoutTransparency(settings: Settings): Settings {
  const solid = (colour: string | undefined) => (colour === "transparent" ? undefined : colour);
  return { ...settings, dead: solid(settings.dead), background: solid(settings.background) };
}

function toColourOptions(settings: Settings): ColourOptions {
  const { theme, alive, dead, lines, background, ink, trail, shade } = settings;
  const plain = { theme, alive, dead, background, ink, trail };
  // Marks are states, which the pattern is read with.
  return { ...plain, lines: lines || undefined, shade: (shade !== "marks" && shade) || undefined };
}

// What --from, --ticks, --duration and the shots mean together.

const ZOOM_OUT_SECONDS = 10;

export function toTimeOptions(
  settings: Settings,
): Pick<PlanOptions, "first" | "length" | "every" | "pace" | "timing"> {
  const { from, shots = [], every = 1, hold = 0, holdFirst = 0, plays = "forever" } = settings;
  const first = from ? from - 1 : (shots[0]?.generation ?? 0);
  const pace = toPaceOptions(settings);
  return {
    first,
    length: chooseLength(settings, first, pace),
    every,
    pace,
    timing: { secondsPerFrame: secondsPerFrame(settings), holdFirst, hold, plays },
  };
}

function toPaceOptions(settings: Settings): PaceOptions | undefined {
  const { camera, shots = [], every } = settings;
  const duration =
    settings.duration ?? (camera === "zoom-out" ? ZOOM_OUT_SECONDS : inferDuration(shots));
  if (!duration) return undefined;
  return {
    duration,
    isRateFixed: hasFrameRate(settings),
    isEveryFixed: every !== undefined,
  };
}

/** Until the last shot. Those after the last one with a time take as long as the others do. */
function inferDuration(shots: Keyframe[]): number | undefined {
  const timed = shots.findLastIndex(({ seconds }) => seconds !== undefined);
  if (timed < 0 || shots.length === 1) return shots[0]?.seconds;
  const { seconds = 0 } = shots[timed]!;
  return timed === shots.length - 1 ? seconds : (seconds * shots.length) / (timed + 1);
}

function chooseLength(
  settings: Settings,
  first: number,
  pace: PaceOptions | undefined,
): PlanOptions["length"] {
  const { ticks, seamless, camera, shots = [], every = 1 } = settings;
  if (seamless) return "loop";
  if (ticks) return ticks === "auto" ? "until settled" : ticks;
  // It goes by the size of the pattern, which only the planner knows.
  if (camera === "zoom-out") return undefined;
  const reached = Math.max(first, ...shots.map(({ generation = first }) => generation)) - first + 1;
  if (reached > 1 && shots.at(-1)!.generation !== undefined) return reached;
  const frames = pace && Math.max(1, Math.round(pace.duration / secondsPerFrame(settings)));
  return Math.max(reached, frames ? (frames - 1) * every + 1 : DEFAULT_LENGTH);
}
