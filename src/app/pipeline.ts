// pattern -> plan -> film or listing -> bytes. Nothing here touches a file.
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { areaOf, type Size } from "../core/geometry.js";
import { byteSize } from "../core/text.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { type Listing, listingOf } from "../plan/listing.js";
import { type Plan, viewSizeOf } from "../plan/plan.js";
import { planOf } from "../plan/planner.js";
import { shotCount } from "../plan/span.js";
import type { Film } from "../render/film.js";
import { checkLayoutOptions } from "../render/layout.js";
import { filmOf } from "../render/renderer.js";
import { sheetOf } from "../render/sheet.js";
import { watchedForLeftOut } from "./advice/left-out.js";
import { pictureWarnings } from "./advice/picture.js";
import { type Context, planContextOf } from "./context.js";
import type { Settings } from "./options/settings.js";
import { filmOptionsOf, planOptionsOf } from "./options/stages.js";

/** An output that is planned. The world is run, and the bytes are made, as its chunks are taken. */
export interface Output {
  /** Each is valid until the next. */
  chunks: AsyncIterable<Uint8Array>;
  frames: number;
  /** In pixels, for a picture. */
  size: Size | undefined;
  /** Counts up as the chunks are taken. */
  bytes: number;
}

export async function outputOf(
  pattern: Pattern,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<Output> {
  const format = OUTPUTS[name];
  const { pacer, warn } = context;
  if (format.takes === "film") checkLayoutOptions(filmOptionsOf(settings, false).layout);
  const plan = await planFor(pattern, settings, context, format.shows === "last");

  let chunks: AsyncIterable<Uint8Array>;
  let size: Size | undefined;
  if (format.takes === "film") {
    const film = filmFor(plan, settings, context, format.shows === "sheet");
    [chunks, size] = [format.encode(film), film.size];
  } else {
    const listing = listingOf(plan, planContextOf(context, settings));
    chunks = format.encode(watchedForLeftOut(listing, plan, name, settings, warn));
  }
  pacer.weigh(areaOf(size ?? plan.region.box));
  const output = { chunks: counted(), frames: shotCount(plan.span), size, bytes: 0 };

  async function* counted(): AsyncGenerator<Uint8Array> {
    const { maxBytes = Infinity } = settings;
    for await (const chunk of chunks) {
      output.bytes += chunk.length;
      if (output.bytes > maxBytes) {
        const problem = `the output is larger than --max-bytes allows (${byteSize(maxBytes)})`;
        throw new LifeError("limit", problem, `To shrink it, try ${format.shrink}.`);
      }
      yield chunk;
      // A film rests between generations. One generation of a listing can be thousands of chunks.
      if (format.takes === "listing" && pacer.due) await pacer.rest();
    }
  }
  return output;
}

export function planFor(
  pattern: Pattern,
  settings: Settings,
  context: Context,
  isStill = false,
): Promise<Plan> {
  return planOf(pattern, planOptionsOf(settings, isStill), planContextOf(context, settings));
}

/** A run's cells, for a program that takes them as they are. */
export async function listingFor(
  pattern: Pattern,
  settings: Settings,
  context: Context,
): Promise<Listing> {
  return listingOf(await planFor(pattern, settings, context), planContextOf(context, settings));
}

function filmFor(plan: Plan, settings: Settings, context: Context, isSheet: boolean): Film {
  const options = filmOptionsOf(settings, isSheet);
  const film = filmOf(plan, options, planContextOf(context, settings));
  for (const warning of pictureWarnings(viewSizeOf(plan), options)) context.warn(warning);
  return isSheet ? sheetOf(film, settings.columns) : film;
}
