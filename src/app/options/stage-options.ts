// Converts settings to the options of each stage: reading, planning and rendering. No stage sees
// the settings themselves, so this is where the meaning of one option can depend on another.
import { LifeError } from "../../core/errors.js";
import { COMMON_FONT } from "../../font/font.js";
import type { ReadOptions } from "../../formats/read.js";
import type { SoupOptions } from "../../formats/soup.js";
import { DEFAULT_BOARD } from "../../plan/board/placement.js";
import { isCaption } from "../../plan/model/note.js";
import type {
  BoardOptions,
  Keyframe,
  NoteOptions,
  PaceOptions,
  PlanOptions,
} from "../../plan/model/options.js";
import { isComparison, type PanelPatterns } from "../../plan/model/panel.js";
import { DEFAULT_LENGTH } from "../../plan/time/range.js";
import { trailLengthOf } from "../../render/colours/palette.js";
import type { ColourOptions } from "../../render/colours/scheme.js";
import { maxAgeOf, SHADES } from "../../render/colours/shades.js";
import { createNoteMeasurer } from "../../render/notes/placement.js";
import { chooseLabelRole, formatSampleText } from "../../render/page/label-text.js";
import type { FilmOptions } from "../../render/page/page.js";
import { listViewAspects, measureCellRoom } from "../../render/page/index.js";
import {
  checkConflicts,
  hasFrameRate,
  secondsPerFrame,
  type Settings,
  withoutSmoothing,
} from "./settings.js";

/** How long --camera zoom-out lasts if there is no --duration. */
const ZOOM_OUT_SECONDS = 10;
const SMOOTH_FPS = 25;

export function toReadOptions(
  { inputFormat, liveMark, inputWidth, rule, shade }: Settings,
  name: string,
): ReadOptions {
  return { name, inputFormat, liveMark, width: inputWidth, rule, marks: shade === "marks" };
}

export function toSoupOptions(settings: Settings): SoupOptions {
  const { grid, rule, shade, seed = 1, density = 0.35, rotate = 0 } = settings;
  return {
    size: typeof grid === "object" ? grid : undefined,
    fallbackSize: DEFAULT_BOARD,
    rule,
    marks: shade === "marks",
    seed,
    density,
    isQuarterTurned: rotate % 180 !== 0,
  };
}

export function toBoardOptions(settings: Settings): BoardOptions {
  checkConflicts(settings);
  const { grid, edges, offset, seamless = false, camera, shots } = settings;
  // This stays undefined if no camera was asked for.
  const isShown = shots ? false : camera && camera === "board";
  return { size: grid, edges, offset, isLoop: seamless, isShown };
}

/**
 * `isStill` says that the output shows only the last generation. `picture` is undefined for an
 * output that is not a picture.
 */
export function toPlanOptions(
  settings: Settings,
  isStill: boolean,
  picture: FilmOptions | undefined,
): PlanOptions {
  const { cycles, seamless, dissolve } = settings;
  if (cycles && !seamless)
    throw new LifeError("usage", "--cycles counts the cycles of a loop", "Add --seamless.");
  const colours = toColourOptions(settings);
  const trail = trailLengthOf(colours, 2);
  return {
    board: toBoardOptions(settings),
    camera: settings.shots ?? settings.camera,
    aspects: picture && (() => listViewAspects(picture)),
    ...toTimeOptions(picture ? settings : withoutSmoothing(settings)),
    cycles,
    dissolve,
    isStill,
    trail,
    lookBack: Math.max(trail, colours.shade ? maxAgeOf(SHADES[colours.shade]) - 1 : 0),
    needsPopulationHistory: picture?.footer.hasChart,
    notes: picture && toNoteOptions(picture),
    searchLimit: settings.limit,
  };
}

export function toNoteOptions(picture: FilmOptions): NoteOptions | undefined {
  const { notes: list, font, isSheet } = picture;
  if (list.length === 0) return undefined;
  return { list, measure: createNoteMeasurer(font, measureCellRoom(picture)), isTimed: !isSheet };
}

export function toFilmOptions(
  settings: Settings,
  isSheet: boolean,
  panels?: PanelPatterns,
): FilmOptions {
  const { size, cell, margin, lines, seamless, chart, legend = false, columns } = settings;
  const { notes = [], axes = false, loadedFont: font = COMMON_FONT } = settings;
  const { smooth = false, glow = false, tile, dissolve } = settings;
  const isSampled = smooth || glow || tile !== undefined;
  const samples = notes
    .filter(isCaption)
    .map((note) => ({ ...note, text: formatSampleText(note.text!, panels) }));
  // A loop has no label by default, since the tick would jump where it starts again. A contact
  // sheet keeps it, to tell the frames apart.
  const label =
    (settings.label ?? ((seamless || dissolve) && !isSheet ? false : "{tick}")) || undefined;
  return {
    layout: {
      ...(typeof size === "object" ? { exactSize: size } : { longerSide: size }),
      tileSide: cell,
      margin,
      hasLines: lines !== false,
      mayCutLastLine: isSampled,
    },
    footer: {
      hasLegend: legend,
      hasChart: Boolean(chart),
      captions: samples.length > 0 ? { font, samples } : undefined,
    },
    colours: toColourOptions(settings),
    effects: isSampled ? { glow, tile: tile ?? "square" } : undefined,
    label,
    font,
    notes,
    hasAxes: axes,
    hasNames: settings.names ?? false,
    isSheet,
    comparison:
      panels && isComparison(panels)
        ? { panels: panels.length, columns, labelRole: chooseLabelRole(label ?? "", panels) }
        : undefined,
  };
}

/** Drops the colours that are "transparent", so that the theme's are used in their place. */
export function withoutTransparency(settings: Settings): Settings {
  const ifOpaque = (colour: string | undefined) => (colour === "transparent" ? undefined : colour);
  return { ...settings, dead: ifOpaque(settings.dead), background: ifOpaque(settings.background) };
}

function toColourOptions(settings: Settings): ColourOptions {
  const { theme, alive, dead, lines, background, ink, trail, shade } = settings;
  return {
    theme,
    alive,
    dead,
    background,
    ink,
    trail,
    lines: lines || undefined,
    // LifeHistory's marks are not shades here: they are read in as states of the pattern.
    shade: shade && shade !== "marks" ? shade : undefined,
  };
}

/** Works out what --from, --ticks, --every, --duration and the shots mean together. */
export function toTimeOptions(
  settings: Settings,
): Pick<PlanOptions, "first" | "length" | "every" | "pace" | "smooth" | "timing"> {
  const { from, shots = [], every = 1, hold = 0, holdFirst = 0, plays = "forever" } = settings;
  const first = from ? from - 1 : (shots[0]?.generation ?? 0);
  const pace = toPaceOptions(settings);
  const plain = withoutSmoothing(settings);
  const frameSeconds = settings.smooth ? secondsPerSmoothFrame(settings) : secondsPerFrame(plain);
  return {
    first,
    length: chooseLength(plain, first, pace),
    every,
    pace,
    smooth: settings.smooth ? { secondsPerStep: secondsPerFrame(plain) } : undefined,
    timing: { secondsPerFrame: frameSeconds, holdFirst, hold, plays },
  };
}

function secondsPerSmoothFrame(settings: Settings): number {
  const { fps, interval = Infinity, duration, ticks, seamless } = settings;
  // If the ticks and the duration have decided the pace, an interval can only be that of the
  // frames.
  const isIntervalOfFrames = interval < Infinity && duration && (ticks ?? seamless);
  return fps || isIntervalOfFrames ? secondsPerFrame(settings) : Math.min(interval, 1 / SMOOTH_FPS);
}

/** Gives undefined if nothing asks for the film to last a certain time. */
function toPaceOptions(settings: Settings): PaceOptions | undefined {
  const { camera, shots = [], every } = settings;
  const duration =
    settings.duration ?? (camera === "zoom-out" ? ZOOM_OUT_SECONDS : inferDuration(shots));
  if (!duration) return undefined;
  return {
    duration,
    isRateFixed: settings.smooth || hasFrameRate(settings),
    isEveryFixed: every !== undefined,
  };
}

/**
 * Gives the time of the last shot, if any shot has a time. If the last has none, it is
 * extrapolated, so that the shots after the last timed one take as long on average as those up to
 * it.
 */
function inferDuration(shots: Keyframe[]): number | undefined {
  const lastTimed = shots.findLastIndex(({ seconds }) => seconds !== undefined);
  if (lastTimed < 0 || shots.length === 1) return shots[0]?.seconds;
  const { seconds = 0 } = shots[lastTimed]!;
  return lastTimed === shots.length - 1 ? seconds : (seconds * shots.length) / (lastTimed + 1);
}

/**
 * Chooses how many generations to cover. Without --ticks the run ends at the last shot's tick. If
 * that has none, it fills the duration or has the default length, but still reaches every shot.
 */
function chooseLength(
  settings: Settings,
  first: number,
  pace: PaceOptions | undefined,
): PlanOptions["length"] {
  const { ticks, seamless, camera, shots = [], every = 1 } = settings;
  if (seamless) return "loop";
  if (ticks) return ticks === "auto" ? "until settled" : ticks;
  // A zoom's length depends on the size of the pattern, which only the planner knows.
  if (camera === "zoom-out") return undefined;
  const shotsLength =
    Math.max(first, ...shots.map(({ generation = first }) => generation)) - first + 1;
  if (shotsLength > 1 && shots.at(-1)!.generation !== undefined) return shotsLength;
  const frames = pace && Math.max(1, Math.round(pace.duration / secondsPerFrame(settings)));
  return Math.max(shotsLength, frames ? (frames - 1) * every + 1 : DEFAULT_LENGTH);
}
