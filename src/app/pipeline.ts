// pattern -> plan -> film or listing -> bytes. Nothing here touches a file.
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { areaOf, type Size } from "../core/geometry.js";
import { byteSize } from "../core/text.js";
import type { ReadableFile } from "../core/workshop.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { workshopOf } from "../io/workshop.js";
import { type Listing, listingOf } from "../plan/listing.js";
import type { Plan } from "../plan/plan.js";
import { planOf, runOf } from "../plan/planner.js";
import { withEvenSides } from "../render/film.js";
import { checkLayoutOptions } from "../render/layout.js";
import { filmOf } from "../render/renderer.js";
import { sheetOf } from "../render/sheet.js";
import { formatWarnings } from "./advice/format.js";
import { watchedForLeftOut } from "./advice/left-out.js";
import { pictureWarnings } from "./advice/picture.js";
import { type Context, planContextOf } from "./context.js";
import type { Settings } from "./options/settings.js";
import { filmOptionsOf, opaque, planOptionsOf } from "./options/stages.js";

/** An output that is planned. The world is run, and the bytes are made, as its chunks are taken. */
export interface Output {
  /** Each is valid until the next. */
  chunks: AsyncIterable<Uint8Array>;
  frames: number;
  /** In pixels, for a picture. */
  size: Size | undefined;
  /** These two count up as it is made. The bytes include those that are held back. */
  bytes: number;
  framesMade: number;
  /** In place of the chunks, for a format that says what a file was made from. */
  isHeldBy?: (old: ReadableFile) => Promise<boolean>;
}

export async function outputOf(
  pattern: Pattern,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<Output> {
  const format = OUTPUTS[name];
  const { pacer, warn } = context;
  const isStill = format.shows === "last";
  const planContext = planContextOf(context, settings);
  const workshop = workshopOf(pacer, weigh);

  let made: Omit<Output, "bytes" | "framesMade">;
  if (format.takes === "film") {
    const drawn = format.isVideo ? opaque(settings) : settings;
    const options = filmOptionsOf(drawn, format.shows === "sheet");
    checkLayoutOptions(options.layout);
    const plan = await planOf(pattern, planOptionsOf(settings, isStill, options), planContext);
    const laidOut = filmOf(plan, options, planContext);
    const plain = format.isVideo ? withEvenSides(laidOut) : laidOut;
    const whole = { ...plain, frames: counted(plain.frames) };
    for (const warning of [...pictureWarnings(plan, options), ...formatWarnings(name, settings)])
      warn(warning);
    const film = format.shows === "sheet" ? sheetOf(whole, settings.columns) : whole;
    const { holds } = format;
    made = {
      chunks: format.encode(film, workshop),
      frames: whole.count,
      size: film.size,
      isHeldBy: holds && ((old) => holds(old, plain)),
    };
    pacer.weigh(areaOf(film.size) * (format.slowness ?? 1));
  } else {
    const run = await runOf(pattern, planOptionsOf(settings, isStill, undefined), planContext);
    const plain = listingOf(run, planContext);
    const listing = { ...plain, snapshots: counted(plain.snapshots) };
    const isOfCells = name !== "stats";
    const watched = isOfCells ? watchedForLeftOut(listing, run, name, settings, warn) : listing;
    made = { chunks: format.encode(watched, workshop), frames: listing.count, size: undefined };
    if (run.region.kind === "board") pacer.weigh(areaOf(run.region.box));
  }
  const output = { ...made, chunks: weighed(made.chunks), bytes: 0, framesMade: 0 };

  async function* counted<T>(frames: AsyncIterable<T>): AsyncGenerator<T> {
    for await (const frame of frames) {
      output.framesMade++;
      yield frame;
    }
  }

  function weigh(bytes: number): void {
    output.bytes = bytes;
    checkWeight(bytes, name, settings);
  }

  async function* weighed(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of chunks) {
      weigh((bytes += chunk.length));
      yield chunk;
      // A film rests between generations. One generation of a listing can be thousands of chunks.
      if (format.takes === "listing" && pacer.due) await pacer.rest();
    }
  }
  return output;
}

function checkWeight(bytes: number, name: OutputName, { maxBytes = Infinity }: Settings): void {
  const { mostBytes = Infinity, shrink } = OUTPUTS[name];
  if (bytes <= Math.min(maxBytes, mostBytes)) return;
  if (maxBytes < mostBytes) {
    const problem = `the output is larger than --max-bytes allows (${byteSize(maxBytes)})`;
    throw new LifeError("limit", problem, `To shrink it, try ${shrink}.`);
  }
  const problem = `the picture is too busy for ${name.toUpperCase()}: it is past the limit of ${byteSize(mostBytes)}`;
  throw new LifeError("limit", problem, `Write .webp or .mp4, or try ${shrink}.`);
}

/** For `life play`. The settings' size is the terminal's. */
export function planFor(pattern: Pattern, settings: Settings, context: Context): Promise<Plan> {
  const picture = filmOptionsOf({ ...settings, label: false }, false);
  return planOf(pattern, planOptionsOf(settings, false, picture), planContextOf(context, settings));
}

/** A run's cells, for a program that takes them as they are. */
export async function listingFor(
  pattern: Pattern,
  settings: Settings,
  context: Context,
): Promise<Listing> {
  const planContext = planContextOf(context, settings);
  const run = await runOf(pattern, planOptionsOf(settings, false, undefined), planContext);
  return listingOf(run, planContext);
}
