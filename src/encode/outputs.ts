// The table of output formats. A new format needs an encoder and a row in `FORMATS`.
import { LIMITS } from "../core/limits.js";
import type { EncodeContext, ReadableFile, System } from "../core/system.js";
import type { Listing } from "../plan/listing.js";
import type { AnyFilm } from "../render/film/film.js";
import { encodeCsv, encodeStats } from "./csv.js";
import { encodeMacrocell } from "./macrocell.js";
import { encodeRle } from "./rle.js";
import type { Container } from "./video/containers.js";

/** Yields a file in chunks. It may reuse a chunk's memory, so each is valid until the next. */
export type Encoder<Input> = (input: Input, context: EncodeContext) => AsyncIterable<Uint8Array>;

/** The file that is already at an output's path. */
export interface ExistingFile extends ReadableFile {
  /** Streams the file from its start. It may be called more than once. */
  chunks(): AsyncIterable<Uint8Array>;
}

/**
 * Says whether an old file shows the same as a new output, although their bytes may differ, as they
 * do between builds of zlib or ffmpeg. Such a file is left untouched, and passes --check.
 *
 * The hook may go by the output's film or by its chunks, and may leave the chunks partly read. If
 * it throws `Damaged`, the answer is no.
 */
export type MatchesOldFile = (
  old: ExistingFile,
  output: { film: AnyFilm; chunks: AsyncIterable<Uint8Array> },
  system: System,
) => Promise<boolean>;

export type OutputFormat = {
  extension: string;
  /** The output has each frame in turn, only the last generation, or all frames in one picture. */
  shows: "each" | "last" | "sheet";
  /** Completes the sentence "To shrink it, try ...", for an output that is too large. */
  shrinkAdvice: string;
  isText?: true;
  /**
   * A video has no transparency, and its sides are even. Its `matchesOldFile` reads no chunks, so
   * an old video is checked without ffmpeg.
   */
  isVideo?: true;
  /** The encoder draws shapes of its own. It can make them round, but has no other effects. */
  isVector?: true;
  /** The encoder yields a whole file for each frame, and not one file in pieces. */
  chunksAreFiles?: true;
  /** An output of more bytes than this is refused, as too busy a picture for the format. */
  byteLimit?: number;
  /** How long a pixel takes to encode, as a multiple of its time in a GIF. */
  costPerPixel?: number;
  /** Browsers slow an animation that is faster than this down to 10 frames a second. */
  maxBrowserFps?: number;
  /** Without this hook, an old file matches only if its bytes are the same. */
  matchesOldFile?: MatchesOldFile;
} & ({ takes: "film"; encode: Encoder<AnyFilm> } | { takes: "listing"; encode: Encoder<Listing> });

const SMALLER_PICTURE = "a smaller --size or --cell, --no-lines, or no --trail";
const FEWER_TICKS = "fewer --ticks, --every 2";
const SMALLER_FILM = `${FEWER_TICKS}, --no-label, ${SMALLER_PICTURE}`;
/** WebP and APNG give delays in milliseconds, and browsers take one of 10 or less for a mistake. */
const MAX_FPS_WITH_MILLISECOND_DELAYS = 90;

/** Loads an encoder when it is first used, so that a run pays only for the code that it needs. */
function lazy<Input>(load: () => Promise<Encoder<Input>>): Encoder<Input> {
  return async function* (input, context) {
    yield* (await load())(input, context);
  };
}

const PNG = {
  extension: ".png",
  takes: "film",
  encode: lazy(async () => (await import("./png/still.js")).encodePngs),
  chunksAreFiles: true,
  matchesOldFile: async (old, { chunks }, system) =>
    (await import("./png/compare.js")).isSamePng(old, chunks, system),
} satisfies Partial<OutputFormat>;

const ANIMATION = { shows: "each", takes: "film", shrinkAdvice: SMALLER_FILM } as const;

function videoFormat(container: Container): OutputFormat {
  const load = () => import("./video/index.js");
  return {
    ...ANIMATION,
    extension: `.${container}`,
    isVideo: true,
    encode: lazy(async () => (await load()).encodeVideo.bind(undefined, container)),
    matchesOldFile: async (old, { film }, system) =>
      (await load()).isSameVideo(container, old, film, system),
  };
}

const LISTING = { takes: "listing", isText: true } as const;

const FORMATS = {
  gif: {
    ...ANIMATION,
    extension: ".gif",
    encode: lazy(async () => (await import("./gif/index.js")).encodeGif),
    matchesOldFile: async (old, { chunks, film }) =>
      (await import("./gif/compare.js")).isSameGif(() => old.chunks(), chunks, film.count),
  },
  webp: {
    ...ANIMATION,
    extension: ".webp",
    costPerPixel: 4,
    maxBrowserFps: MAX_FPS_WITH_MILLISECOND_DELAYS,
    encode: lazy(async () => (await import("./webp/index.js")).encodeWebp),
  },
  apng: {
    ...ANIMATION,
    extension: ".apng",
    costPerPixel: 4,
    maxBrowserFps: MAX_FPS_WITH_MILLISECOND_DELAYS,
    encode: lazy(async () => (await import("./png/animated.js")).encodeApng),
    matchesOldFile: async (old, { chunks }, system) =>
      (await import("./png/compare.js")).isSameApng(old.chunks(), chunks, system),
  },
  svg: {
    ...ANIMATION,
    extension: ".svg",
    shrinkAdvice: `${FEWER_TICKS}, no --trail, or a smaller --grid`,
    isText: true,
    isVector: true,
    byteLimit: LIMITS.svgBytes,
    encode: lazy(async () => (await import("./svg/index.js")).encodeSvg),
  },
  mp4: videoFormat("mp4"),
  webm: videoFormat("webm"),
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
  objects: {
    ...LISTING,
    extension: ".csv",
    shows: "each",
    shrinkAdvice: FEWER_TICKS,
    encode: lazy(async () => (await import("./objects-csv.js")).encodeObjects),
  },
} satisfies Record<string, OutputFormat>;

export type OutputName = keyof typeof FORMATS;

/** Where several formats share an extension, the first of them is the default for it. */
export const OUTPUTS: Record<OutputName, OutputFormat> = FORMATS;
export const OUTPUT_NAMES = Object.keys(OUTPUTS) as OutputName[];
export const EXTENSIONS = [...new Set(OUTPUT_NAMES.map((name) => OUTPUTS[name].extension))];

/** The formats whose file is one film, or a still of it. Only these can be previewed. */
export const SINGLE_FILM_FORMATS: OutputName[] = [
  "gif",
  "webp",
  "apng",
  "svg",
  "png",
  "mp4",
  "webm",
];
