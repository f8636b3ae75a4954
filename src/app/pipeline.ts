// pattern -> plan -> film or listing -> bytes. Nothing here touches the target.
import { BLOCK_SIDE } from "../cells/block-cells.js";
import type { Pattern } from "../cells/pattern.js";
import { areaOf, type Size } from "../core/geometry.js";
import type { Pacer } from "../core/pacer.js";
import type { EncodeContext, ReadableFile } from "../core/system.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { type Listing, listingOf } from "../plan/listing.js";
import type { Lineup } from "../plan/panel.js";
import type { Plan } from "../plan/plan.js";
import { plansOf, runOf } from "../plan/planner.js";
import { withEvenSides } from "../render/film/film.js";
import { checkFilmOptions, filmOf } from "../render/renderer.js";
import { sheetOf } from "../render/sheet.js";
import { isNearestRule } from "../rules/nearest.js";
import type { Rule } from "../rules/rule.js";
import { checkLongestFrame, formatWarnings } from "./advice/format.js";
import { watchedForLeftOut } from "./advice/left-out.js";
import { pictureWarnings } from "./advice/picture.js";
import { isSavedFormat, watchedForReopening } from "./advice/reopening.js";
import { type Context, panelsOf, planContextOf } from "./context.js";
import { Meter } from "./meter.js";
import type { Settings } from "./options/settings.js";
import { filmOptionsOf, opaque, planOptionsOf } from "./options/stages.js";

/** An output that is planned. The world is run, and the bytes are made, as its chunks are taken. */
export interface Output {
  /** Each is valid until the next. */
  chunks: AsyncIterable<Uint8Array>;
  frames: number;
  /** In pixels, for a picture. */
  size: Size | undefined;
  made: Meter;
  /** In place of the chunks, for a format that says what a file was made from. */
  isHeldBy?: (old: ReadableFile) => Promise<boolean>;
}

/** Only a picture can hold a comparison. */
export async function outputOf(
  lineup: Lineup,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<Output> {
  const format = OUTPUTS[name];
  const { system, pacer, warn, threads = 1 } = context;
  const isStill = format.shows === "last";
  const panels = panelsOf(lineup, context, settings);
  const made = new Meter(name, settings.maxBytes);
  const encoding: EncodeContext = {
    system,
    pacer,
    threads,
    onSpooled: (bytes) => made.reach(bytes),
  };

  if (format.takes === "listing") {
    const run = await runOf(panels[0]!, planOptionsOf(settings, isStill, undefined));
    let listing = listingOf(run, panels[0]!.context);
    if (isSavedFormat(name)) listing = watchedForReopening(listing, run, name, settings, warn);
    const isOfCells = name !== "stats";
    const watched = isOfCells ? watchedForLeftOut(listing, run, name, settings, warn) : listing;
    const snapshots = made.countingFrames(watched.snapshots);
    const chunks = made.countingBytes(format.encode({ ...watched, snapshots }, encoding));
    if (run.region.kind === "board")
      pacer.weigh(areaOf(run.region.box) / cellsAtOnce(run.pattern.rule));
    return { chunks: withRests(chunks, pacer), frames: listing.count, size: undefined, made };
  }

  const { isVideo, holds, shows, slowness = 1 } = format;
  const options = filmOptionsOf(isVideo ? opaque(settings) : settings, shows === "sheet", lineup);
  checkFilmOptions(options);
  const plans = await plansOf(panels, planOptionsOf(settings, isStill, options));
  const drawn = filmOf(plans, panels, options);
  const whole = isVideo ? withEvenSides(drawn) : drawn;
  checkLongestFrame(name, whole);
  for (const warning of [
    ...pictureWarnings(plans, options),
    ...formatWarnings(name, settings, whole),
  ])
    warn(warning);
  const counted = { ...whole, frames: made.countingFrames(whole.frames) };
  const film =
    shows === "sheet"
      ? sheetOf(counted, options.comparison ? undefined : settings.columns)
      : counted;
  pacer.weigh(areaOf(film.size) * slowness);
  return {
    chunks: made.countingBytes(format.encode(film, encoding)),
    frames: whole.count,
    size: film.size,
    made,
    isHeldBy: holds && ((old) => holds(old, whole, system)),
  };
}

/** Two states of a 3x3 rule are stepped and gathered a word at a time. */
function cellsAtOnce(rule: Rule): number {
  return isNearestRule(rule) && rule.states === 2 && !rule.walls ? BLOCK_SIDE : 1;
}

/** A film rests between generations. One generation of a listing can be thousands of chunks. */
async function* withRests(
  chunks: AsyncIterable<Uint8Array>,
  pacer: Pacer,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    if (pacer.due) await pacer.rest();
  }
}

/** For `life play`. The settings' size is the terminal's. */
export async function planFor(
  pattern: Pattern,
  settings: Settings,
  context: Context,
): Promise<Plan> {
  const picture = filmOptionsOf({ ...settings, label: false }, false);
  const panels = panelsOf([{ pattern }], context, settings);
  return (await plansOf(panels, planOptionsOf(settings, false, picture)))[0]!;
}

/** A run's cells, for a program that takes them as they are. */
export async function listingFor(
  pattern: Pattern,
  settings: Settings,
  context: Context,
): Promise<Listing> {
  const planContext = planContextOf(context, settings);
  const run = await runOf(
    { pattern, context: planContext },
    planOptionsOf(settings, false, undefined),
  );
  return listingOf(run, planContext);
}
