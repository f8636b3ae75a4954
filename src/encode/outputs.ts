import type { Size } from "../core/geometry.js";
import type { Settings } from "../app/options/settings.js";
import type { Plan, Warn } from "../plan/plan.js";
import type { BoardTick } from "../plan/simulation.js";
import { filmOf } from "../render/film.js";
import { paintSheet, sheetSize } from "../render/sheet.js";
import { encodeCsv } from "./csv.js";
import { watchedForLeftOut } from "../app/left-out.js";
import { encodeRle } from "./rle.js";

export type SamePicture = (old: Uint8Array, fresh: Uint8Array) => Promise<boolean>;

export interface Encoded {
  /** In pixels, for a picture. */
  size?: Size;
  /** The pieces of one file; for PNG formats, one whole file each. Each is valid until the next. */
  chunks: AsyncIterable<Uint8Array>;
  /** For whole files that can differ in bytes and still be the same. */
  same?: SamePicture;
}

export interface OutputFormat {
  extension: string;
  isPicture: boolean;
  /** Shows only the last tick covered. */
  isStill: boolean;
  /** What to try when it is over --max-bytes. */
  shrink: string;
  encode(
    plan: Plan,
    ticks: AsyncIterable<BoardTick>,
    settings: Settings,
    warn: Warn,
  ): Promise<Encoded>;
}

const SMALLER_PICTURE = "a smaller --size or --cell, --no-lines, or no --trail";
const FEWER_TICKS = "fewer --ticks, --every 2";

// The picture libraries are loaded on demand, so that a run pays only for the one that it uses.
const samePng: SamePicture = async (old, fresh) =>
  (await import("./png/same.js")).samePng(old, fresh);

const pngs: OutputFormat["encode"] = async (plan, ticks, settings, warn) => {
  const film = filmOf(plan, settings, ticks, warn);
  const { encodePngs } = await import("./png/index.js");
  return { size: film.layout, chunks: encodePngs(film), same: samePng };
};

/** Spelt out: encoders take the settings, whose type comes from these names. */
export type FormatName = "gif" | "png" | "frames" | "sheet" | "csv" | "rle";

/** Of the formats that share an extension, the first is the default. */
export const OUTPUTS: Record<FormatName, OutputFormat> = {
  gif: {
    extension: ".gif",
    isPicture: true,
    isStill: false,
    shrink: `${FEWER_TICKS}, --no-label, ${SMALLER_PICTURE}`,
    async encode(plan, ticks, settings, warn) {
      const film = filmOf(plan, settings, ticks, warn);
      const { encodeGif } = await import("./gif/index.js");
      return { size: film.layout, chunks: encodeGif(film, settings) };
    },
  },
  png: { extension: ".png", isPicture: true, isStill: true, shrink: SMALLER_PICTURE, encode: pngs },
  frames: {
    extension: ".png",
    isPicture: true,
    isStill: false,
    shrink: `${FEWER_TICKS}, ${SMALLER_PICTURE}`,
    encode: pngs,
  },
  sheet: {
    extension: ".png",
    isPicture: true,
    isStill: false,
    shrink: `${FEWER_TICKS}, ${SMALLER_PICTURE}`,
    async encode(plan, ticks, settings, warn) {
      // A panel needs its label even when the ticks are a loop's.
      const film = filmOf(plan, { ...settings, seamless: false }, ticks, warn);
      const size = sheetSize(film, settings.columns);
      const { encodePng } = await import("./png/index.js");
      async function* chunks() {
        yield encodePng(await paintSheet(film, size), film.palette);
      }
      return { size, chunks: chunks(), same: samePng };
    },
  },
  csv: {
    extension: ".csv",
    isPicture: false,
    isStill: false,
    shrink: `${FEWER_TICKS}, or a smaller --grid`,
    encode: async (plan, ticks, settings, warn) => ({
      chunks: encodeCsv(watchedForLeftOut("CSV", plan, ticks, settings, warn)),
    }),
  },
  rle: {
    extension: ".rle",
    isPicture: false,
    isStill: true,
    shrink: "a smaller --grid",
    encode: async (plan, ticks, settings, warn) => ({
      chunks: encodeRle(plan, watchedForLeftOut("RLE", plan, ticks, settings, warn)),
    }),
  },
};

export const FORMAT_NAMES = Object.keys(OUTPUTS) as FormatName[];
