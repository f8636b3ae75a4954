import type { Rule } from "../../rules/rule.js";
import { colourDistance, mix, type Rgb, sampleGradient } from "./colour.js";
import { buildScheme, type ColourOptions, contrastOf, type Scheme } from "./scheme.js";
import { type AgeColours, buildAgeColours, SHADES } from "./shades.js";
import { chooseStateColours } from "./state-colours.js";

/** The first two indices equal the states, so two states need no translating. */
export const [DEAD, ALIVE] = [0, 1];

export interface Palette {
  colours: Rgb[];
  /** The index that is transparent. A GIF also uses it for "as in the frame before". */
  transparent: number;
  /** Whether any pixel of a whole frame can be `clear`. */
  hasTransparency: boolean;
  lines: number;
  background: number;
  /** What a tile that is alive can be. */
  alive: number[];
}

/** What the cells of one rule are drawn as. */
export interface CellColours {
  /** By state. The dying states of a Generations rule fade toward the dead colour. */
  states: number[];
  /** For a cell that has been dead for 1, 2, ... generations. */
  trail: number[];
  /** In place of state 1's. */
  byAge?: AgeColours;
}

/** From the background to a full colour, for smoothed edges. */
export type AntialiasingRamp = number[];

/** On smaller tiles the lines are half as strong, so that they look thinner than a pixel. */
const SOLID_LINES_FROM = 8;
const MAX_FADES = 24;
const INK_SHADES = 4;
const MUTED_CONTRAST = 170;
/** Colours that a rule's states leave for the words and the chart. */
const ROOM_BESIDE_STATES = 24;

/** Makes a film's palette. Each part of the film asks for its colours before the first frame. */
export class PaletteBuilder {
  readonly palette: Palette;
  readonly scheme: Scheme;
  /** One for each of the shade's classes. */
  readonly ageGroupIndices: number[];
  private readonly table: ColourTable;

  /** A lens has no `tileSide`. */
  constructor(
    readonly options: ColourOptions,
    tileSide = SOLID_LINES_FROM,
  ) {
    const {
      alive,
      dead,
      background,
      lines,
      ageGroups: classes,
    } = (this.scheme = buildScheme(options));
    const hasClearDead = options.dead === "transparent";
    const hasClearBackground = options.background === "transparent";
    const colours = hasClearDead ? [dead, alive] : [dead, alive, background];
    const clear = hasClearDead ? DEAD : 2;
    this.table = new ColourTable(colours, clear);
    this.ageGroupIndices = classes.map((colour) => this.addColour(colour));
    this.palette = {
      colours,
      transparent: clear,
      hasTransparency: hasClearDead || hasClearBackground,
      lines: this.addColour(tileSide < SOLID_LINES_FROM ? mix(lines, dead, 0.5) : lines),
      background: hasClearBackground ? clear : this.addColour(background),
      alive: [ALIVE, ...this.ageGroupIndices],
    };
  }

  get hasTransparentBackground(): boolean {
    return this.palette.background === this.palette.transparent;
  }

  addColour(colour: Rgb): number {
    return this.table.add(colour);
  }

  /** For the states from 1. Undefined for a rule that is drawn as alive, dying and dead. */
  addStateColours(rule: Rule): number[] | undefined {
    const indices = chooseStateColours(rule, this.scheme, this.options)?.map((colour) =>
      this.table.add(colour, ROOM_BESIDE_STATES),
    );
    this.palette.alive = [...new Set([...this.palette.alive, ...(indices ?? [])])];
    return indices;
  }

  addCellColours(rule: Rule): CellColours {
    const { fade: glow, dead } = this.scheme;
    const { shade } = this.options;
    const own = this.addStateColours(rule);
    const dying = own ? 0 : rule.states - 2;
    const steps = dying + trailLengthOf(this.options, dying + 2);
    const shades = Math.min(steps, MAX_FADES);
    const fades = Array.from({ length: steps }, (_, step) =>
      this.addColour(sampleGradient([...glow, dead], Math.floor((step * shades) / steps) / shades)),
    );
    return {
      states: [DEAD, ...(own ?? [ALIVE, ...fades.slice(0, dying)])],
      trail: fades.slice(dying),
      byAge: shade && buildAgeColours(SHADES[shade], this.ageGroupIndices),
    };
  }

  addRamp(colour = this.scheme.ink): AntialiasingRamp {
    return Array.from({ length: INK_SHADES + 1 }, (_, shade) => {
      const isBare = shade === 0 || (this.hasTransparentBackground && shade === 1);
      return isBare ? this.palette.background : this.addTint(colour, shade / INK_SHADES);
    });
  }

  /** For a chart's and a legend's words, which should not outshine the label. */
  addMutedRamp(): AntialiasingRamp {
    const { ink, background } = this.scheme;
    return this.addRamp(
      mix(background, ink, Math.min(1, MUTED_CONTRAST / contrastOf(ink, background))),
    );
  }

  /** This much of a colour on the background. */
  addTint(colour: Rgb, part: number): number {
    return this.addColour(mix(this.scheme.background, colour, part));
  }
}

/** A cell that has just died is drawn as the first step of a fade, so `change` needs one. */
export function trailLengthOf({ trail = 0, shade }: ColourOptions, states: number): number {
  return shade === "change" && states === 2 ? Math.max(1, trail) : trail;
}

/** What a GIF and an indexed PNG can hold. */
const MAX_COLOURS = 256;

/** Gives each colour an index. Once it is full, a new colour gets that of the nearest. */
export class ColourTable {
  /** `clear` is the index that may be transparent, so no colour is given it. */
  constructor(
    readonly colours: Rgb[],
    private readonly clear: number,
  ) {}

  /** With `room`, it counts as full that much sooner. */
  add(colour: Rgb, room = 0): number {
    const { colours, clear } = this;
    const distances = colours.map((each, at) =>
      at === clear ? Infinity : colourDistance(each, colour),
    );
    const least = Math.min(...distances);
    const isNew = least > 0 && colours.length < MAX_COLOURS - room;
    return isNew ? colours.push(colour) - 1 : distances.indexOf(least);
  }
}
