import type { Listing } from "../plan/listing.js";
import type { Film } from "../render/film.js";
import { encodeCsv } from "./csv.js";
import { encodeMacrocell } from "./macrocell.js";
import { encodeRle } from "./rle.js";
import { encodeStats } from "./stats.js";

/** Yields the pieces of a file. Each is valid until the next. */
export type Encoder<Input> = (input: Input) => AsyncIterable<Uint8Array>;

export type OutputFormat = {
  extension: string;
  /** Every shot in turn, only the last generation covered, or every shot in one picture. */
  shows: "each" | "last" | "sheet";
  /** What to try when it is over --max-bytes. */
  shrink: string;
  /** For an encoder that yields whole files, which can differ in bytes and still be the same. */
  same?: (old: Uint8Array, fresh: Uint8Array) => Promise<boolean>;
} & ({ takes: "film"; encode: Encoder<Film> } | { takes: "listing"; encode: Encoder<Listing> });

const SMALLER_PICTURE = "a smaller --size or --cell, --no-lines, or no --trail";
const FEWER_TICKS = "fewer --ticks, --every 2";

/**
 * Loads an encoder when it is first used, so that a run pays only for the library that it needs.
 */
function lazy<Input>(load: () => Promise<Encoder<Input>>): Encoder<Input> {
  return async function* (input) {
    yield* (await load())(input);
  };
}

const PNG = {
  extension: ".png",
  takes: "film",
  encode: lazy(async () => (await import("./png/index.js")).encodePngs),
  same: async (old: Uint8Array, fresh: Uint8Array) =>
    (await import("./png/same.js")).samePng(old, fresh),
} as const;

const FORMATS = {
  gif: {
    extension: ".gif",
    shows: "each",
    shrink: `${FEWER_TICKS}, --no-label, ${SMALLER_PICTURE}`,
    takes: "film",
    encode: lazy(async () => (await import("./gif/index.js")).encodeGif),
  },
  png: { ...PNG, shows: "last", shrink: SMALLER_PICTURE },
  frames: { ...PNG, shows: "each", shrink: `${FEWER_TICKS}, ${SMALLER_PICTURE}` },
  sheet: { ...PNG, shows: "sheet", shrink: `${FEWER_TICKS}, ${SMALLER_PICTURE}` },
  csv: {
    extension: ".csv",
    shows: "each",
    shrink: `${FEWER_TICKS}, or a smaller --grid`,
    takes: "listing",
    encode: encodeCsv,
  },
  rle: {
    extension: ".rle",
    shows: "last",
    shrink: "a smaller --grid",
    takes: "listing",
    encode: encodeRle,
  },
  mc: {
    extension: ".mc",
    shows: "last",
    shrink: "an earlier tick",
    takes: "listing",
    encode: encodeMacrocell,
  },
  stats: {
    extension: ".csv",
    shows: "each",
    shrink: FEWER_TICKS,
    takes: "listing",
    encode: encodeStats,
  },
} satisfies Record<string, OutputFormat>;

export type OutputName = keyof typeof FORMATS;

/** Every output format. Of those that share an extension, the first is the default. */
export const OUTPUTS: Record<OutputName, OutputFormat> = FORMATS;
export const OUTPUT_NAMES = Object.keys(OUTPUTS) as OutputName[];
export const EXTENSIONS = [...new Set(OUTPUT_NAMES.map((name) => OUTPUTS[name].extension))];
