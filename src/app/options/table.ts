import { DEFAULT_SEARCH_LIMIT } from "../../analysis/fate.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import { OUTPUT_NAMES } from "../../encode/outputs.js";
import { INPUT_NAMES } from "../../formats/inputs.js";
import { CAMERAS } from "../../plan/model/options.js";
import { SHADE_NAMES } from "../../render/colours/shades.js";
import { THEME_NAMES } from "../../render/colours/themes.js";
import { TILE_SHAPES } from "../../render/film/shapes.js";
import { additions } from "./additions.js";
import * as kinds from "./kinds.js";
import { notes } from "./notes.js";
import type { Options } from "./options.js";
import * as places from "./places.js";
import { shots } from "./shots.js";

/** The heading that an option is listed under in the help. */
export type OptionGroup =
  | "Automatic"
  | "Pattern"
  | "Time"
  | "Board"
  | "Camera"
  | "Picture"
  | "Notes"
  | "Colour"
  | "Effects"
  | "Playback"
  | "Output";

export interface OptionRow<T = unknown> {
  group: OptionGroup;
  /** The flag in commander's syntax, such as "-t, --ticks <n|auto>". */
  flags: string;
  kind: kinds.ValueKind<T>;
  help: string;
  /** The help for the option's `--no-` flag. An option without this has no such flag. */
  negatedHelp?: string;
}

function row<T>(
  group: OptionGroup,
  flags: string,
  kind: kinds.ValueKind<T>,
  help: string,
  negatedHelp?: string,
): OptionRow<T> {
  return { group, flags, kind, help, negatedHelp };
}

const MAX_FPS = LIMITS.framesPerSecond;
const MAX_GIF_FPS = LIMITS.gifFramesPerSecond;
const MAX_DELAY_SECONDS = Math.floor(LIMITS.frameSeconds);
const { colour, count, either, flag, number, oneOf, orFalse, wholeNumber } = kinds;
const colourOrTransparent = either(colour, oneOf(["transparent"]));
const holdSeconds = number(`0 to ${MAX_DELAY_SECONDS} seconds`, 0, MAX_DELAY_SECONDS);

/**
 * Every option is declared here, once. The command line's flags and help, the completions, the
 * manifest's schema, the library's checks and the studio's controls all come from this table.
 */
// prettier-ignore
export const OPTIONS = {
  auto: row("Automatic", "--auto", flag,
    "choose the options that you leave out, by the pattern"),
  script: row("Automatic", "--script", flag,
    "take the options that you leave out from the file's LifeViewer script"),

  inputFormat: row("Pattern", "--input-format <name>", oneOf(INPUT_NAMES),
    `${INPUT_NAMES.join(", ")} (default: by content)`),
  liveMark: row("Pattern", "--live-mark <mark>", kinds.text,
    "a drawing's live mark, or white or black in a picture (default: by content)"),
  inputWidth: row("Pattern", "--input-width <cells>", wholeNumber(1, LIMITS.pictureSide),
    "scale a PNG or a PBM down to this width, or set text: at it"),
  rule: row("Pattern", "--rule <rule>", kinds.rule,
    "such as B36/S23, HighLife or FILE.rule (default: the file's, else B3/S23)"),
  rulePath: row("Pattern", "--rule-path <folder>", kinds.folders,
    "where else to look for a rule's file; it may be repeated"),
  crop: row("Pattern", "--crop <r,c:r,c>", places.corners,
    "keep only this box of the pattern"),
  rotate: row("Pattern", "--rotate <degrees>", places.rotation,
    "turn clockwise by 90, 180 or 270"),
  flip: row("Pattern", "--flip <direction>", places.flip,
    "mirror, horizontal or vertical, after any turn"),
  add: row("Pattern", "--add <parts>", additions,
    'add a pattern, repeated: "at=R,C [rotate=] [flip=] [advance=N] pattern=SOURCE"'),
  seed: row("Pattern", "--seed <n>", wholeNumber(0, 2 ** 32 - 1),
    "which random soup (default: 1)"),
  density: row("Pattern", "--density <p>", number("a share from 0 to 1, such as 0.35", 0, 1),
    "the random soup's share of live cells (default: 0.35)"),

  ticks: row("Time", "-t, --ticks <n|auto>", either(count(1), oneOf(["auto"])),
    "ticks covered, or auto: until it settles (default: 70)"),
  from: row("Time", "--from <tick>", count(1),
    "the first tick covered, such as 500, 1e9 or 2^30+1 (default: 1)"),
  every: row("Time", "--every <k>", count(1),
    "show every k-th tick"),
  duration: row("Time", "--duration <seconds>",
    number("0.02 seconds or more", 1 / MAX_GIF_FPS, 1e6),
    "choose the ticks to show, to last this long"),
  seamless: row("Time", "--seamless", flag,
    "exactly one cycle, framed to loop without a jump"),
  cycles: row("Time", "--cycles <n>", wholeNumber(1, LIMITS.cycles),
    "make a seamless loop this many cycles long"),
  limit: row("Time", "--limit <generations>", count(0, LIMITS.ticks),
    `how far to search for a repeat (default: ${withCommas(DEFAULT_SEARCH_LIMIT)}, less if large)`),

  grid: row("Board", "-g, --grid <size>", either(kinds.size, oneOf(["fit", "none"])),
    "the board in cells, N or WxH; fit holds the whole run; none is the plane (default: 80)"),
  edges: row("Board", "--edges <kind>", oneOf(["dead", "wrap", "open"]),
    "dead, wrap (a torus) or open (a window on the plane) (default: dead)"),
  offset: row("Board", "--offset <r,c>", places.offset,
    "add this to the file's coordinates (default: centre the pattern)"),

  camera: row("Camera", "--camera <kind>", oneOf(CAMERAS),
    "board, whole, follow or zoom-out (default: board, or whole without one)"),
  shots: row("Camera", "--shot <keyframe>", shots,
    'a view to pass through, repeated: "at=R,C|whole width=CELLS [tick=T] [time=SECONDS] [move=DR,DC/P]"; follow=R,C in place of at goes with that spaceship'),

  size: row("Picture", "--size <px|WxH>", either(wholeNumber(1), kinds.exactSize),
    "the longer side, or the exact size (default: 480)"),
  cell: row("Picture", "--cell <px>", wholeNumber(1),
    "a cell's side (default: the largest that fits)"),
  margin: row("Picture", "--margin <px>", wholeNumber(0),
    "space around the board"),
  label: row("Picture", "--label <text>", orFalse(kinds.text),
    "text with {tick} (default), {gen}, {pop}, {name} or {rule}", "no label"),
  chart: row("Picture", "--chart <kind>", orFalse(oneOf(["population"])),
    "population: its curve over the whole run, under the board", "no chart"),
  legend: row("Picture", "--legend", flag,
    "name the cells' colours"),

  notes: row("Notes", "--note <parts>", notes,
    'a caption, label, arrow, outline or tint, repeated: "[at=R,C [to=R,C] | box=R,C:R,C | part=R,C:R,C] [ticks=A-B] [time=A-B] [widths=A-B] [move=DR,DC/P] [colour=] [size=PX] text=TEXT"'),
  names: row("Notes", "--names", flag,
    "label the still lifes, oscillators and spaceships"),
  axes: row("Notes", "--axes", flag,
    "draw rulers, in the rows and columns that at= takes"),
  font: row("Notes", "--font <file>", kinds.font,
    "set all text in this TTF or OTF"),

  theme: row("Colour", "--theme <name>", oneOf(THEME_NAMES),
    THEME_NAMES.join(", ")),
  alive: row("Colour", "--alive <colour>", colour,
    "live cells: a CSS name or hex"),
  dead: row("Colour", "--dead <colour>", colourOrTransparent,
    "dead cells, or transparent"),
  lines: row("Colour", "--lines <colour>", orFalse(colour),
    "grid lines", "no grid lines"),
  background: row("Colour", "--background <colour>", colourOrTransparent,
    "the margin, or transparent"),
  ink: row("Colour", "--ink <colour>", colour,
    "the label"),
  trail: row("Colour", "--trail <n>", wholeNumber(0, 1000),
    "cells fade over n ticks after they die"),
  shade: row("Colour", "--shade <kind>", orFalse(oneOf([...SHADE_NAMES, "marks"])),
    "colour cells by change (born, survived, died), by age, by their objects, or by LifeHistory's marks",
    "no shades"),

  smooth: row("Effects", "--smooth", flag,
    "continuous time: cells grow in and fade out, and skipped ticks are blended (25 fps)"),
  glow: row("Effects", "--glow", flag,
    "live cells give off light, or on a light theme a shadow"),
  tile: row("Effects", "--tile <shape>", oneOf(TILE_SHAPES),
    "square or round: a cell's shape, with smooth edges"),
  dissolve: row("Effects", "--dissolve <seconds>", holdSeconds,
    "fade the end into the start, so that anything loops"),

  interval: row("Playback", "--interval <seconds>",
    number(`${1 / MAX_FPS} to ${MAX_DELAY_SECONDS} seconds`, 1 / MAX_FPS, MAX_DELAY_SECONDS),
    "time between frames, or under --smooth between ticks (default: 0.1)"),
  fps: row("Playback", "--fps <n>",
    number(`a rate from 0.002 to ${withCommas(MAX_FPS)}`, 0.002, MAX_FPS),
    `frames a second, at most ${MAX_GIF_FPS} in a GIF`),
  hold: row("Playback", "--hold <seconds>", holdSeconds,
    "extra time on the last frame"),
  holdFirst: row("Playback", "--hold-first <seconds>", holdSeconds,
    "extra time on the first frame"),
  plays: row("Playback", "--plays <n>", either(wholeNumber(1, 65_536), oneOf(["forever"])),
    "how many times it plays (default: forever)"),

  format: row("Output", "--format <name>", oneOf(OUTPUT_NAMES),
    `${OUTPUT_NAMES.join(", ")} (default: by the output's name)`),
  columns: row("Output", "--columns <n>", wholeNumber(1),
    "panels across a comparison or a contact sheet"),
  maxBytes: row("Output", "--max-bytes <size>", kinds.bytes,
    "fail above a size such as 5MB, leaving the old file; --auto shrinks to fit"),
  check: row("Output", "--check", flag,
    "write nothing; exit 3 if an output is missing or stale"),
} satisfies Record<keyof Options, OptionRow>;

export type OptionKey = keyof typeof OPTIONS;
export const OPTION_KEYS = Object.keys(OPTIONS) as OptionKey[];
