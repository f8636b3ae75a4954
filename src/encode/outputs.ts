import { ByteReader, Damaged } from "../core/bytes.js";
import { LIMITS } from "../core/limits.js";
import type { EncodeContext, ReadableFile, System } from "../core/system.js";
import type { Listing } from "../plan/listing.js";
import type { Film } from "../render/film/film.js";
import { encodeCsv, encodeStats } from "./csv.js";
import { encodeMacrocell } from "./macrocell.js";
import { encodeRle } from "./rle.js";
import type { Container } from "./video/containers.js";

/** Yields the pieces of a file. Each is valid until the next. */
export type Encoder<Input> = (input: Input, context: EncodeContext) => AsyncIterable<Uint8Array>;

/** Whether two files whose bytes differ play the same. It may read the old one twice, and leave either partly read. */
export type SameFilm = (
  old: () => AsyncIterable<Uint8Array>,
  fresh: { chunks: AsyncIterable<Uint8Array>; frames: number },
  system: System,
) => Promise<boolean>;

export type OutputFormat = {
  extension: string;
  /** Every shot in turn, only the last generation covered, or every shot in one picture. */
  shows: "each" | "last" | "sheet";
  /** What to try when it is over --max-bytes. */
  shrinkAdvice: string;
  isText?: true;
  /** It has no transparency, and its sides are even. */
  isVideo?: true;
  /** A picture that takes more bytes is too busy for it. */
  byteLimit?: number;
  /** How many times as long as in a GIF a pixel takes to pack. */
  costPerPixel?: number;
  /** Browsers play a higher rate at 10 frames a second. */
  maxBrowserFps?: number;
  /** For an encoder that yields whole files, which can differ in bytes and still be the same. */
  samePicture?: (old: Uint8Array, fresh: Uint8Array, system: System) => Promise<boolean>;
  /** The same for an animation, which is read as it streams. */
  sameFilm?: SameFilm;
  /** For a format whose bytes vary with the machine, and that says what it was made from. */
  holds?: (old: ReadableFile, film: Film, system: System) => Promise<boolean>;
} & ({ takes: "film"; encode: Encoder<Film> } | { takes: "listing"; encode: Encoder<Listing> });

const SMALLER_PICTURE = "a smaller --size or --cell, --no-lines, or no --trail";
const FEWER_TICKS = "fewer --ticks, --every 2";
const SMALLER_FILM = `${FEWER_TICKS}, --no-label, ${SMALLER_PICTURE}`;
/** Browsers take a delay of 10 ms or less for a mistake. */
const FASTEST_IN_MILLISECONDS = 90;

/**
 * Loads an encoder when it is first used, so that a run pays only for the library that it needs.
 */
function lazy<Input>(load: () => Promise<Encoder<Input>>): Encoder<Input> {
  return async function* (input, context) {
    yield* (await load())(input, context);
  };
}

/** The same for a comparison. An old file that cannot be read differs. */
function lazySame(
  load: () => Promise<
    (old: () => ByteReader, fresh: ByteReader, frames: number, system: System) => Promise<boolean>
  >,
): SameFilm {
  return async (old, fresh, system) => {
    const same = await load();
    try {
      return await same(
        () => new ByteReader(old()),
        new ByteReader(fresh.chunks),
        fresh.frames,
        system,
      );
    } catch (error) {
      if (error instanceof Damaged) return false;
      throw error;
    }
  };
}

const PNG = {
  extension: ".png",
  takes: "film",
  encode: lazy(async () => (await import("./png/still.js")).encodePngs),
  samePicture: async (old: Uint8Array, fresh: Uint8Array, system: System) =>
    (await import("./png/compare.js")).samePng(old, fresh, system),
} as const;

const ANIMATION = { shows: "each", takes: "film", shrinkAdvice: SMALLER_FILM } as const;

function video(container: Container): OutputFormat {
  const load = () => import("./video/index.js");
  return {
    ...ANIMATION,
    extension: `.${container}`,
    isVideo: true,
    encode: lazy(async () => (await load()).encodeVideo.bind(undefined, container)),
    holds: async (old, film, system) => (await load()).isVideoOf(container, film, old, system),
  };
}

const LISTING = { takes: "listing", isText: true } as const;

const FORMATS = {
  gif: {
    ...ANIMATION,
    extension: ".gif",
    encode: lazy(async () => (await import("./gif/index.js")).encodeGif),
    sameFilm: lazySame(async () => (await import("./gif/compare.js")).sameGif),
  },
  webp: {
    ...ANIMATION,
    extension: ".webp",
    costPerPixel: 4,
    maxBrowserFps: FASTEST_IN_MILLISECONDS,
    encode: lazy(async () => (await import("./webp.js")).encodeWebp),
  },
  apng: {
    ...ANIMATION,
    extension: ".apng",
    costPerPixel: 4,
    maxBrowserFps: FASTEST_IN_MILLISECONDS,
    encode: lazy(async () => (await import("./png/animated.js")).encodeApng),
    sameFilm: lazySame(async () => (await import("./png/compare.js")).sameApng),
  },
  svg: {
    ...ANIMATION,
    extension: ".svg",
    shrinkAdvice: `${FEWER_TICKS}, no --trail, or a smaller --grid`,
    isText: true,
    byteLimit: LIMITS.svgBytes,
    encode: lazy(async () => (await import("./svg/index.js")).encodeSvg),
  },
  mp4: video("mp4"),
  webm: video("webm"),
  png: { ...PNG, shows: "last", shrinkAdvice: SMALLER_PICTURE },
  frames: { ...PNG, shows: "each", shrinkAdvice: `${FEWER_TICKS}, ${SMALLER_PICTURE}` },
  sheet: { ...PNG, shows: "sheet", shrinkAdvice: `${FEWER_TICKS}, ${SMALLER_PICTURE}` },
  csv: {
    ...LISTING,
    extension: ".csv",
    shows: "each",
    shrinkAdvice: `${FEWER_TICKS}, or a smaller --grid`,
    encode: encodeCsv,
  },
  rle: {
    ...LISTING,
    extension: ".rle",
    shows: "last",
    shrinkAdvice: "a smaller --grid",
    encode: encodeRle,
  },
  mc: {
    ...LISTING,
    extension: ".mc",
    shows: "last",
    shrinkAdvice: "an earlier tick",
    encode: encodeMacrocell,
  },
  stats: {
    ...LISTING,
    extension: ".csv",
    shows: "each",
    shrinkAdvice: FEWER_TICKS,
    encode: encodeStats,
  },
} satisfies Record<string, OutputFormat>;

export type OutputName = keyof typeof FORMATS;

/** Every output format. Of those that share an extension, the first is the default. */
export const OUTPUTS: Record<OutputName, OutputFormat> = FORMATS;
export const OUTPUT_NAMES = Object.keys(OUTPUTS) as OutputName[];
export const EXTENSIONS = [...new Set(OUTPUT_NAMES.map((name) => OUTPUTS[name].extension))];
