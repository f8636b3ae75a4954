// The options as users of the library see them. table.ts says how each is read and checked.
import type { OutputName } from "../../encode/outputs.js";
import type { InputName } from "../../formats/inputs.js";
import type { CameraName } from "../../plan/model/options.js";
import type { ShadeName } from "../../render/colours/shades.js";
import type { ThemeName } from "../../render/colours/themes.js";

/** A number, or text such as "2^30" or "1e9+1". */
export type Count = number | `${number}${"" | `^${number}`}${"" | `${"+" | "-"}${number}`}`;

/** A cell, in the pattern's own coordinates. Rows count upward. */
export type CellPlace = [r: number, c: number] | `${number},${number}`;
/** A box, by two opposite cells. */
export type BoxPlace = [CellPlace, CellPlace] | `${number},${number}:${number},${number}`;
/** So many rows up and columns right in so many ticks, such as "-1,1/4". */
export type Travel = `${number},${number}/${number}`;
/** Both ends are included. As text it is "10-50", or "10-" for no end. */
export type Between<End> = [from: End, to: End] | `${number}-${number | ""}`;

/**
 * A view that the camera passes through. As text it reads "at=R,C width=CELLS tick=T time=SECONDS".
 */
export interface Shot {
  /** The cell in the middle of the picture, or "whole" for a view of all the live cells. */
  at?: CellPlace | "whole";
  /**
   * In place of `at`: a cell of the spaceship to keep in the middle, as it is at the shot's tick.
   */
  follow?: CellPlace;
  /** How many cells the picture shows from left to right. Only "whole" can do without it. */
  width?: Count;
  /** The tick at which the camera reaches this view. */
  tick?: Count;
  /** When the camera reaches this view, in seconds from the start. */
  time?: number;
  /** The view travels, as a spaceship does. */
  move?: Travel;
}

/** A pattern to add to the main one. As text it reads "at=R,C rotate=90 pattern=glider". */
export interface Addition {
  /** The bottom-left corner of its live cells, once it has been turned and advanced. */
  at: CellPlace;
  rotate?: Options["rotate"];
  flip?: Options["flip"];
  /** How many generations it is run for, alone, before it is added. */
  advance?: Count;
  /** A path, a bundled name, an apgcode, "rle:CELLS", "text:WORDS" or "random". */
  pattern: string;
}

/**
 * Some text or a shape that explains the picture. With no place, it is a caption. As text it reads
 * "at=9,3 to=5,2 text=a block".
 */
export interface Note {
  /** The cell that a label is centred on, or that an arrow starts from. */
  at?: CellPlace;
  /** The cell that an arrow points at. */
  to?: CellPlace;
  /** A box to outline. */
  box?: BoxPlace;
  /** A box whose cells are tinted if they are ever alive in the film, with one cell around them. */
  part?: BoxPlace;
  /** The ticks at which it shows. */
  ticks?: Between<Count> | Count;
  /** When it shows, in seconds from the film's start. */
  time?: Between<number>;
  /** The views in which it shows, in cells across. */
  widths?: Between<number>;
  /** It travels from where it is at tick 1, as a spaceship does. */
  move?: Travel;
  /** A CSS name or hex. */
  colour?: string;
  /** The size of its text, in pixels. */
  size?: number;
  /** It may hold the slots of `label`, and line breaks. */
  text?: string;
}

/**
 * The command's long options in camelCase, as a program or a manifest gives them. `false` stands
 * for a `--no-` flag. The start is tick 1. Each function ignores the options that do not concern
 * it.
 */
export interface Options {
  /** Looks at what the pattern does, and chooses the options that are left out to suit it. */
  auto?: boolean;
  /** Takes the options that are left out from the LifeViewer script in the pattern's file. */
  script?: boolean;

  /** The pattern's format. By default it is recognised from the content. */
  inputFormat?: InputName;
  /**
   * Which mark is a live cell in a drawing, or "white" or "black" in a picture. By default it is
   * worked out from the content.
   */
  liveMark?: string;
  /** Scales a PNG or a PBM down to this many cells across, or sets "text:WORDS" at that width. */
  inputWidth?: number;
  /**
   * A rule such as "B36/S23" or "HighLife", or the path of a rule file. The default is the
   * pattern's own rule, or else B3/S23.
   */
  rule?: string;
  /** More folders in which to look for a rule's file. */
  rulePath?: string | string[];
  /** Keeps only this box of the pattern. */
  crop?: BoxPlace;
  /** Turns the pattern clockwise by this many degrees. */
  rotate?: 0 | 90 | 180 | 270;
  /** Mirrors the pattern, after any rotation. */
  flip?: "horizontal" | "vertical";
  /** Patterns to add, after any crop and turn. The main pattern's rule holds for them. */
  add?: (Addition | string)[];
  /** Chooses the soup for the pattern "random". The default is 1. */
  seed?: number;
  /** The share of cells that are alive in "random", from 0 to 1. The default is 0.35. */
  density?: number;

  /** How many ticks to cover, or "auto" to go on until the pattern settles. The default is 70. */
  ticks?: Count | "auto";
  /** The first tick to cover. The default is 1. */
  from?: Count;
  /** Shows only one tick in this many, starting with the first. */
  every?: Count;
  /** Chooses the ticks to show so that the animation lasts this many seconds. */
  duration?: number;
  /** Covers exactly one cycle, framed to loop without a jump. It takes the place of `ticks`. */
  seamless?: boolean;
  /** Makes a seamless loop this many cycles long. */
  cycles?: number;
  /** How many generations to search for a repeat. */
  limit?: Count;

  /**
   * The board's size in cells. "fit" holds the whole run, and "none" is the unbounded plane. The
   * default is the pattern's own bounded grid, or else 80 if the pattern fits.
   */
  grid?: number | `${number}x${number}` | "fit" | "none";
  /**
   * What lies beyond the board: dead cells (the default), its other side ("wrap", a torus), or the
   * rest of the plane ("open").
   */
  edges?: "dead" | "wrap" | "open";
  /**
   * Places the pattern on the board: this is added to the file's coordinates. By default the
   * pattern is centred.
   */
  offset?: CellPlace;

  /** What the picture shows. The default is "board", or "whole" if there is no board. */
  camera?: CameraName;
  /** The views that the camera passes through, in order. They take the place of `camera`. */
  shots?: (Shot | string)[];

  /** The picture's longer side in pixels, or its exact size as "WxH". The default is 480. */
  size?: number | `${number}x${number}`;
  /** A cell's side in pixels. The default is the largest that fits. */
  cell?: number;
  /** The space around the board, in pixels. */
  margin?: number;
  /**
   * The text above the board, or `false` for none. It may hold {tick}, {gen}, {pop}, {name} and
   * {rule}. The default is "{tick}".
   */
  label?: string | false;
  /** Draws the population's curve over the whole run, under the board. */
  chart?: "population" | false;
  /** Names the cells' colours, under the board. */
  legend?: boolean;

  /** Captions, labels, arrows, outlines and tints. */
  notes?: (Note | string)[];
  /** Labels the still lifes, oscillators and spaceships in the picture. */
  names?: boolean;
  /** Draws rulers, in the pattern's own coordinates. */
  axes?: boolean;
  /** The font for all text: the path of a TTF, an OTF or a TTC, or its bytes. */
  font?: string | Uint8Array;

  /** A set of colours, which the colour options override. The default is "tidy". */
  theme?: ThemeName;
  /** The colour of live cells, as a CSS name or hex. */
  alive?: string;
  /** The colour of dead cells, or "transparent". */
  dead?: string;
  /** The colour of the grid lines, or `false` for none. */
  lines?: string | false;
  /** The colour of the margin, or "transparent". */
  background?: string;
  /** The colour of the label. */
  ink?: string;
  /** Cells fade over this many ticks after they die, up to 1,000. */
  trail?: number;
  /**
   * Colours cells by "change" (born, survived, died), by "age", by the kind of their "objects", or
   * by LifeHistory's "marks".
   */
  shade?: ShadeName | "marks" | false;

  /**
   * Makes time continuous, at 25 frames a second or `fps`. Cells grow in and fade out, skipped
   * ticks are blended, and the camera flies between shots.
   */
  smooth?: boolean;
  /** Makes live cells give off light, or on a light theme cast a shadow. */
  glow?: boolean;
  /** The shape of a cell, which is drawn with smooth edges. */
  tile?: "square" | "round";
  /** Fades the last this many seconds into the first frame, so that any film loops. */
  dissolve?: number;

  /** The time between frames, or with `smooth` between ticks, in seconds. The default is 0.1. */
  interval?: number;
  /** Frames per second, in place of `interval`. A GIF takes at most 50. */
  fps?: number;
  /** Extra seconds on the last frame. */
  hold?: number;
  /** Extra seconds on the first frame. */
  holdFirst?: number;
  /** How many times the animation plays. The default is "forever". */
  plays?: number | "forever";

  /**
   * The output's format. By default it goes by the file's name, or is "gif" if there is no file.
   */
  format?: OutputName;
  /** How many panels go across a comparison or a contact sheet. */
  columns?: number;
  /**
   * Fails if the output is larger than this, such as "5MB", and leaves any old file as it was. With
   * `auto` the output is shrunk to fit.
   */
  maxBytes?: number | string;
  /** Writes nothing. The summary's status is "stale" if the file is missing or out of date. */
  check?: boolean;
}
