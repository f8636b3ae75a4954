// pattern -> plan -> film or listing -> bytes. Nothing here touches the target.
import { BLOCK_SIDE } from "../cells/block-cells.js";
import type { Pattern } from "../cells/pattern.js";
import { areaOf, type Size } from "../core/geometry.js";
import type { Scheduler } from "../core/scheduler.js";
import type { EncodeContext, ReadableFile } from "../core/system.js";
import { type OutputName, OUTPUTS } from "../encode/outputs.js";
import { createListing, type Listing } from "../plan/listing.js";
import type { PanelPatterns } from "../plan/model/panel.js";
import type { Plan } from "../plan/model/plan.js";
import { planPanels, planRun } from "../plan/planner.js";
import { createContactSheet } from "../render/contact-sheet.js";
import { withEvenSides } from "../render/film/film.js";
import { checkFilmOptions, createFilm } from "../render/renderer.js";
import { isNearestRule } from "../rules/nearest.js";
import type { Rule } from "../rules/rule.js";
import { checkLongestFrame, findFormatWarnings } from "./advice/format.js";
import { withOffBoardWarning } from "./advice/off-board.js";
import { findPictureWarnings } from "./advice/picture.js";
import { isSavedFormat, withReopeningWarnings } from "./advice/reopening.js";
import { addPlanContexts, type Context, toPlanContext } from "./context.js";
import type { Settings } from "./options/settings.js";
import { toFilmOptions, toPlanOptions, withoutTransparency } from "./options/stage-options.js";
import { OutputMeter } from "./output-meter.js";

/** An output that is planned. The world is run, and the bytes are made, as its chunks are taken. */
export interface Output {
  /** Each is valid until the next. */
  chunks: AsyncIterable<Uint8Array>;
  frames: number;
  /** In pixels, for a picture. */
  size: Size | undefined;
  meter: OutputMeter;
  /** In place of the chunks, for a format that says what a file was made from. */
  matchesOldFile?: (old: ReadableFile) => Promise<boolean>;
}

/** Only a picture can hold a comparison. */
export async function planOutput(
  lineup: PanelPatterns,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<Output> {
  const format = OUTPUTS[name];
  const { system, scheduler, warn, threads = 1 } = context;
  const isStill = format.shows === "last";
  const panels = addPlanContexts(lineup, context, settings);
  const made = new OutputMeter(name, settings.maxBytes);
  const encoding: EncodeContext = {
    system,
    scheduler,
    threads,
    onSpooled: (bytes) => made.recordSize(bytes),
  };

  if (format.takes === "listing") {
    const run = await planRun(panels[0]!, toPlanOptions(settings, isStill, undefined));
    let listing = createListing(run, panels[0]!.context);
    if (isSavedFormat(name)) listing = withReopeningWarnings(listing, run, name, settings, warn);
    const isOfCells = name !== "stats";
    const watched = isOfCells ? withOffBoardWarning(listing, run, name, settings, warn) : listing;
    const snapshots = made.countFrames(watched.snapshots);
    const chunks = made.countBytes(format.encode({ ...watched, snapshots }, encoding));
    if (run.region.kind === "board")
      scheduler.expectCost(areaOf(run.region.box) / cellsAtOnce(run.pattern.rule));
    return {
      chunks: withRests(chunks, scheduler),
      frames: listing.count,
      size: undefined,
      meter: made,
    };
  }

  const { isVideo, holds, shows, costPerPixel: slowness = 1 } = format;
  const options = toFilmOptions(
    isVideo ? withoutTransparency(settings) : settings,
    shows === "sheet",
    lineup,
  );
  checkFilmOptions(options);
  const plans = await planPanels(panels, toPlanOptions(settings, isStill, options));
  const drawn = createFilm(plans, panels, options);
  const whole = isVideo ? withEvenSides(drawn) : drawn;
  checkLongestFrame(name, whole);
  for (const warning of [
    ...findPictureWarnings(plans, options),
    ...findFormatWarnings(name, settings, whole),
  ])
    warn(warning);
  const counted = { ...whole, frames: made.countFrames(whole.frames) };
  const film =
    shows === "sheet"
      ? createContactSheet(counted, options.comparison ? undefined : settings.columns)
      : counted;
  scheduler.expectCost(areaOf(film.size) * slowness);
  return {
    chunks: made.countBytes(format.encode(film, encoding)),
    frames: whole.count,
    size: film.size,
    meter: made,
    matchesOldFile: holds && ((old) => holds(old, whole, system)),
  };
}

/** Two states of a 3x3 rule are stepped and gathered a word at a time. */
function cellsAtOnce(rule: Rule): number {
  return isNearestRule(rule) && rule.states === 2 && !rule.walls ? BLOCK_SIDE : 1;
}

/** A film rests between generations. One generation of a listing can be thousands of chunks. */
async function* withRests(
  chunks: AsyncIterable<Uint8Array>,
  scheduler: Scheduler,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    if (scheduler.due) await scheduler.yield();
  }
}

/** For `life play`. The settings' size is the terminal's. */
export async function planPreview(
  pattern: Pattern,
  settings: Settings,
  context: Context,
): Promise<Plan> {
  const picture = toFilmOptions({ ...settings, label: false }, false);
  const panels = addPlanContexts([{ pattern }], context, settings);
  return (await planPanels(panels, toPlanOptions(settings, false, picture)))[0]!;
}

/** A run's cells, for a program that takes them as they are. */
export async function planListing(
  pattern: Pattern,
  settings: Settings,
  context: Context,
): Promise<Listing> {
  const planContext = toPlanContext(context, settings);
  const run = await planRun(
    { pattern, context: planContext },
    toPlanOptions(settings, false, undefined),
  );
  return createListing(run, planContext);
}
