// A film is drawn in indices into one palette of up to 256 colours, which is complete before the
// first frame. This file builds that palette.
import type { Rule } from "../../rules/rule.js";
import { colourDistance, mix, type Rgb, sampleGradient } from "./colour.js";
import { buildScheme, type ColourOptions, contrastOf, type Scheme } from "./scheme.js";
import { buildShadeColours, type ShadeColours, SHADES } from "./shades.js";
import { chooseStateColours } from "./state-colours.js";

// The first two indices equal the states that they draw, so a two-state world needs no translating.
export const DEAD = 0;
export const ALIVE = 1;

/** Every number in a palette is an index into its `colours`. */
export interface Palette {
  colours: Rgb[];
  /**
   * One index is always reserved for transparency, since a GIF also uses it to mean "as in the
   * frame before".
   */
  transparent: number;
  /** Whether any pixel of a whole frame can be transparent. */
  hasTransparency: boolean;
  lines: number;
  background: number;
  /** All the colours that a live cell's tile can have. */
  alive: number[];
}

/** The palette indices in which the cells of one rule are drawn. */
export interface CellColours extends ShadeColours {
  /** One for each state. The dying states of a Generations rule fade toward the dead colour. */
  states: number[];
  /** One for a cell that has been dead for 1, 2, ... generations. */
  trail: number[];
}

/** Palette indices in equal steps from the background to a full colour, for smoothing edges. */
export type AntialiasingRamp = number[];

/** This is what a GIF and an indexed PNG can hold. */
export const MAX_COLOURS = 256;
/** On smaller tiles the lines are half as strong, so that they look thinner than a pixel. */
const MIN_TILE_SIDE_FOR_SOLID_LINES = 8;
/** A fade that lasts more generations than this shows each colour for several of them. */
const MAX_FADE_COLOURS = 24;
/** An antialiasing ramp has this many colours after the background. */
export const RAMP_STEPS = 4;
/** Muted text differs from the background by at most this much luma. */
const MUTED_CONTRAST = 170;
/** A rule's states must leave this many colours free for the text and the chart. */
const RESERVED_BESIDE_STATES = 24;

/**
 * Each part of a film adds the colours that it needs, and keeps the indices that it gets back.
 * Adding a colour that is already there gives its index again.
 */
export class PaletteBuilder {
  readonly palette: Palette;
  readonly scheme: Scheme;
  /** The index of each of the shade's groups. Without a shade there are none. */
  readonly groupIndices: number[];
  private readonly table: ColourTable;

  /** Leave out `tileSide` if the cells are drawn as pixels. */
  constructor(
    readonly options: ColourOptions,
    tileSide = MIN_TILE_SIDE_FOR_SOLID_LINES,
  ) {
    this.scheme = buildScheme(options);
    const { alive, dead, background, lines, groupColours } = this.scheme;
    const isDeadTransparent = options.dead === "transparent";
    const isBackgroundTransparent = options.background === "transparent";
    // Unless dead cells are transparent, a third entry is reserved to be the transparent one.
    const colours = isDeadTransparent ? [dead, alive] : [dead, alive, background];
    const transparent = isDeadTransparent ? DEAD : 2;
    this.table = new ColourTable(colours, transparent);
    this.groupIndices = groupColours.map((colour) => this.addColour(colour));
    const hasFaintLines = tileSide < MIN_TILE_SIDE_FOR_SOLID_LINES;
    this.palette = {
      colours,
      transparent,
      hasTransparency: isDeadTransparent || isBackgroundTransparent,
      lines: this.addColour(hasFaintLines ? mix(lines, dead, 0.5) : lines),
      background: isBackgroundTransparent ? transparent : this.addColour(background),
      alive: [ALIVE, ...this.groupIndices],
    };
  }

  get hasTransparentBackground(): boolean {
    return this.palette.background === this.palette.transparent;
  }

  addColour(colour: Rgb): number {
    return this.table.add(colour);
  }

  /** Adds the colour that is this fraction of the way from the background to `colour`. */
  addTint(colour: Rgb, fraction: number): number {
    return this.addColour(mix(this.scheme.background, colour, fraction));
  }

  /**
   * Adds a colour for each state from 1 up. This returns undefined for a rule whose cells are
   * simply drawn as alive, dying or dead.
   */
  addStateColours(rule: Rule): number[] | undefined {
    const indices = chooseStateColours(rule, this.scheme, this.options)?.map((colour) =>
      this.table.add(colour, RESERVED_BESIDE_STATES),
    );
    this.palette.alive = [...new Set([...this.palette.alive, ...(indices ?? [])])];
    return indices;
  }

  /**
   * Adds all that a rule's tiles need. One fade runs through the dying states and then the trail.
   */
  addCellColours(rule: Rule): CellColours {
    const { fade, dead } = this.scheme;
    const { shade } = this.options;
    const stateIndices = this.addStateColours(rule);
    const dyingStates = stateIndices ? 0 : rule.states - 2;
    const fadeLength = dyingStates + trailLengthOf(this.options, dyingStates + 2);
    const fadeColours = Math.min(fadeLength, MAX_FADE_COLOURS);
    const fadeIndices = Array.from({ length: fadeLength }, (_, step) => {
      const fraction = Math.floor((step * fadeColours) / fadeLength) / fadeColours;
      return this.addColour(sampleGradient([...fade, dead], fraction));
    });
    return {
      states: [DEAD, ...(stateIndices ?? [ALIVE, ...fadeIndices.slice(0, dyingStates)])],
      trail: fadeIndices.slice(dyingStates),
      ...buildShadeColours(shade && SHADES[shade], this.groupIndices),
    };
  }

  /** On a transparent background, the ramp's faintest step is transparent too. */
  addRamp(colour = this.scheme.ink): AntialiasingRamp {
    return Array.from({ length: RAMP_STEPS + 1 }, (_, step) => {
      const isBackground = step === 0 || (this.hasTransparentBackground && step === 1);
      return isBackground ? this.palette.background : this.addTint(colour, step / RAMP_STEPS);
    });
  }

  /** Adds the ramp for the text of a chart or a legend, which should not outshine the label. */
  addMutedRamp(): AntialiasingRamp {
    const { ink, background } = this.scheme;
    const fraction = Math.min(1, MUTED_CONTRAST / contrastOf(ink, background));
    return this.addRamp(mix(background, ink, fraction));
  }
}

/** Gives each colour as a word, whose bytes in memory are red, green, blue and alpha. */
export function listRgbaWords({ colours, transparent }: Palette): Uint32Array {
  const bytes = colours.flatMap((colour, index) =>
    index === transparent ? [0, 0, 0, 0] : [...colour, 0xff],
  );
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

/**
 * Returns the length of the trail, in generations. `--shade change` draws a cell that has just died
 * as the first step of a fade, so it needs a trail of at least 1 if the rule has no dying state.
 */
export function trailLengthOf({ trail = 0, shade }: ColourOptions, states: number): number {
  return shade === "change" && states === 2 ? Math.max(1, trail) : trail;
}

/**
 * Gives each colour an index. Once the table is full, a new colour gets the nearest one's index.
 */
export class ColourTable {
  /** The `transparent` index is never given to a colour, even to one that matches its entry. */
  constructor(
    readonly colours: Rgb[],
    private readonly transparent: number,
  ) {}

  /** The table counts as full once only `reserved` entries are left. */
  add(colour: Rgb, reserved = 0): number {
    const { colours, transparent } = this;
    const distances = colours.map((each, at) =>
      at === transparent ? Infinity : colourDistance(each, colour),
    );
    const minDistance = Math.min(...distances);
    const isNew = minDistance > 0 && colours.length < MAX_COLOURS - reserved;
    return isNew ? colours.push(colour) - 1 : distances.indexOf(minDistance);
  }
}
