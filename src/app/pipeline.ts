// pattern -> plan -> film or listing -> bytes. Nothing here touches a file.
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { areaOf, type Size } from "../core/geometry.js";
import { byteSize } from "../core/text.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { type Listing, listingOf } from "../plan/listing.js";
import type { Plan } from "../plan/plan.js";
import { planOf, runOf } from "../plan/planner.js";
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
  const isStill = format.shows === "last";
  const planContext = planContextOf(context, settings);

  let made: Pick<Output, "chunks" | "frames" | "size">;
  if (format.takes === "film") {
    const options = filmOptionsOf(settings, format.shows === "sheet");
    checkLayoutOptions(options.layout);
    const plan = await planOf(pattern, planOptionsOf(settings, isStill, options), planContext);
    const whole = filmOf(plan, options, planContext);
    for (const warning of pictureWarnings(plan, options)) warn(warning);
    const film = format.shows === "sheet" ? sheetOf(whole, settings.columns) : whole;
    made = { chunks: format.encode(film), frames: whole.count, size: film.size };
    pacer.weigh(areaOf(film.size));
  } else {
    const run = await runOf(pattern, planOptionsOf(settings, isStill, undefined), planContext);
    const listing = listingOf(run, planContext);
    const isOfCells = name !== "stats";
    const watched = isOfCells ? watchedForLeftOut(listing, run, name, settings, warn) : listing;
    made = { chunks: format.encode(watched), frames: listing.count, size: undefined };
    if (run.region.kind === "board") pacer.weigh(areaOf(run.region.box));
  }
  const { chunks } = made;
  const output = { ...made, chunks: counted(), bytes: 0 };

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
