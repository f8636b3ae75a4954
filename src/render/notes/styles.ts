// The colours of notes. A note's lines have its colour as it was given. Its tint is a pale form of
// that, and its text is made as much darker or lighter as it takes to be read.
import { clamp } from "../../core/arithmetic.js";
import { isCaption, type Note } from "../../plan/model/note.js";
import { blackOrWhiteOn, colourDistance, lumaOf, mix, type Rgb, rgbOf } from "../colours/colour.js";
import { blendUnder } from "../colours/mark-blends.js";
import {
  ALIVE,
  type AntialiasingRamp,
  type PaletteBuilder,
  RAMP_STEPS,
} from "../colours/palette.js";

/** Parts that have no colour take these in turn. */
const PART_COLOURS = ["#ff9500", "#00b4ff", "#f03cc8", "#e6d200", "#8a5cff", "#00d2a0"];
/** Any colours beyond this many take the nearest of them, to leave room for the cells' own. */
const MAX_COLOURS = 32;
/** A tint has at least this share of its colour, and more if it would else be too faint. */
const MIN_TINT_SHARE = 0.28;
const MIN_TINT_DISTANCE = 90;
/** Text differs from its plate by at least this much luma. Dark text on light needs more. */
const MIN_DARK_TEXT_CONTRAST = 140;
const MIN_LIGHT_TEXT_CONTRAST = 115;

export interface NoteStyle {
  /** From the plate's colour to the text's. A part's plate has its tint. */
  text: AntialiasingRamp;
  /** The colour of an arrow or an outline, and of the rim that sets it off from the cells. */
  line: number;
  rim: number;
}

interface Colours {
  kind: "caption" | "part" | "other";
  line: Rgb;
  plate: Rgb;
  text: Rgb;
}

/**
 * A palette may fill up. So the constructor adds only the colours that notes cannot do without, and
 * `addBlends`, which is called once the cells have theirs, adds the blends between them.
 */
export class NoteStyles {
  private readonly colours = new Map<string, Colours>();
  /** The key of each note's colours, by its place in the list. The rulers' comes first. */
  private readonly keys: string[];
  private readonly styles = new Map<string, NoteStyle>();

  constructor(
    notes: Note[],
    private readonly builder: PaletteBuilder,
  ) {
    let parts = 0;
    const rulers: Note = { at: { r: 0, c: 0 } };
    this.keys = [rulers, ...notes].map((note) => {
      const kind = isCaption(note) ? "caption" : note.part ? "part" : "other";
      const hex = note.colour ?? (note.part && PART_COLOURS[parts++ % PART_COLOURS.length]);
      return this.addColours(kind, hex ? rgbOf(hex) : undefined);
    });
  }

  get rulers(): NoteStyle {
    return this.styleOf(0);
  }

  /** `number` counts the notes from 1. */
  styleOf(number: number): NoteStyle {
    return this.styles.get(this.keys[number]!)!;
  }

  addBlends(): void {
    const { builder } = this;
    const { palette, scheme } = builder;
    const alive = palette.colours[ALIVE]!;
    const addRamp = (from: Rgb, to: Rgb) =>
      Array.from({ length: RAMP_STEPS + 1 }, (_, step) =>
        builder.addColour(mix(from, to, step / RAMP_STEPS)),
      );
    const rim = addRamp(alive, scheme.dead).at(-1)!;
    for (const [key, { kind, line, plate, text }] of this.colours) {
      const textRamp = kind === "caption" ? builder.addRamp(text) : addRamp(plate, text);
      const lineRamp = kind === "other" ? addRamp(scheme.dead, line) : textRamp;
      this.styles.set(key, { text: textRamp, line: lineRamp.at(-1)!, rim });
    }
    for (const { kind, plate } of this.colours.values()) {
      if (kind !== "part") continue;
      addRamp(plate, blendUnder(palette, palette.lines, plate));
      addRamp(plate, alive);
      addRamp(plate, scheme.dead);
    }
  }

  private addColours(kind: Colours["kind"], given: Rgb | undefined): string {
    const { builder, colours } = this;
    const { ink, dead, background } = builder.scheme;
    const ground = kind === "caption" ? background : dead;
    const line = given ?? makeReadable(ink, ground);
    const key = `${kind} ${line.join()}`;
    if (colours.has(key)) return key;
    const nearest = colours.size >= MAX_COLOURS && this.findNearestKey(kind, line);
    if (nearest) return nearest;

    const tintShare = clamp(MIN_TINT_DISTANCE / colourDistance(line, dead), MIN_TINT_SHARE, 1);
    const plate = kind === "part" ? mix(dead, line, tintShare) : ground;
    const text = makeReadable(line, plate);
    for (const colour of kind === "other" ? [line, text] : [plate, text]) builder.addColour(colour);
    colours.set(key, { kind, line, plate, text });
    return key;
  }

  private findNearestKey(kind: Colours["kind"], line: Rgb): string | undefined {
    const distanceOf = ([, each]: [string, Colours]) => colourDistance(each.line, line);
    const sameKind = [...this.colours].filter(([, each]) => each.kind === kind);
    return sameKind.sort((a, b) => distanceOf(a) - distanceOf(b))[0]?.[0];
  }
}

/** Moves a colour toward black or white, if it is too near the ground in lightness to be read. */
function makeReadable(colour: Rgb, ground: Rgb): Rgb {
  const extreme = blackOrWhiteOn(ground);
  const isDark = extreme[0] === 0;
  const wanted = lumaOf(ground) + (isDark ? -MIN_DARK_TEXT_CONTRAST : MIN_LIGHT_TEXT_CONTRAST);
  const share = (wanted - lumaOf(colour)) / (lumaOf(extreme) - lumaOf(colour));
  return mix(colour, extreme, clamp(share || 0, 0, 1));
}
