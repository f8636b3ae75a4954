// Joins the stages that turn patterns into bytes. Nothing here knows where the bytes will go.
//
//   patterns --> plans --+--> film (pictures) --+--> encoder --> chunks
//                        +--> listing (cells) --+
import { BLOCK_SIDE } from "../cells/block-cells.js";
import type { Pattern } from "../cells/pattern.js";
import { areaOf, type Size } from "../core/geometry.js";
import type { Scheduler } from "../core/scheduler.js";
import type { EncodeContext } from "../core/system.js";
import { type Encoder, type ExistingFile, type OutputName, OUTPUTS } from "../encode/outputs.js";
import { createListing, type Listing } from "../plan/listing.js";
import type { Panel, PanelPatterns } from "../plan/model/panel.js";
import type { Plan } from "../plan/model/plan.js";
import { planPanels, planRun } from "../plan/planner.js";
import { createContactSheet } from "../render/contact-sheet.js";
import { type AnyFilm, type Film, withEvenSides } from "../render/film/film.js";
import { checkFilmOptions } from "../render/page/index.js";
import { createFilm } from "../render/renderer.js";
import type { Rule } from "../rules/rule.js";
import { isRule3x3 } from "../rules/rule-3x3.js";
import { checkEffects, checkLongestFrame, findFormatWarnings } from "./advice/format.js";
import { withOffBoardWarning } from "./advice/off-board.js";
import { findPictureWarnings } from "./advice/picture.js";
import { isSavedFormat, withReopeningWarnings } from "./advice/reopening.js";
import { addPlanContexts, type Context, toPlanContext } from "./context.js";
import type { Settings } from "./options/settings.js";
import { toFilmOptions, toPlanOptions, withoutTransparency } from "./options/stage-options.js";
import { OutputMeter } from "./output-meter.js";

/** One step of a census takes about as long for each live cell as drawing this many pixels. */
const CENSUS_COST_PER_CELL = 10;
/** A pixel in true colour takes about this many times as long as one from a palette. */
const TRUE_COLOUR_COST = 10;

/** A film, with what it was made from. For a contact sheet it is the film of the sheet's frames. */
export interface PlannedFilm {
  film: AnyFilm;
  plans: Plan[];
  panels: Panel[];
  settings: Settings;
}

/** A planned output. The world is run, and the bytes are made, only as its chunks are read. */
export interface Output {
  /** Each chunk is valid until the next. */
  chunks: AsyncIterable<Uint8Array>;
  frames: number;
  /** A picture's size in pixels. A listing has none. */
  size: Size | undefined;
  /** A listing has none. */
  picture: PlannedFilm | undefined;
  meter: OutputMeter;
  /** The format's hook of this name, bound to this output's film. See encode/outputs.ts. */
  matchesOldFile?: (old: ExistingFile, chunks: AsyncIterable<Uint8Array>) => Promise<boolean>;
}

/** There is one pattern, or several for a comparison. Only a picture can show several. */
export async function planOutput(
  patterns: PanelPatterns,
  name: OutputName,
  settings: Settings,
  context: Context,
): Promise<Output> {
  const format = OUTPUTS[name];
  const { names, shade, shots } = settings;
  if (name === "objects" || names || shade === "objects" || shots?.some(({ follows }) => follows)) {
    for (const { pattern } of patterns)
      context.scheduler.expectCost(pattern.cells.population * CENSUS_COST_PER_CELL);
  }
  if (format.takes === "film")
    return planFilmOutput(patterns, name, format.encode, settings, context);
  const [panel] = addPlanContexts(patterns, context, settings);
  return planListingOutput(panel!, name, format.encode, settings, context);
}

async function planFilmOutput(
  patterns: PanelPatterns,
  name: OutputName,
  encode: Encoder<AnyFilm>,
  settings: Settings,
  context: Context,
): Promise<Output> {
  const { isVideo, isVector, shows, costPerPixel = 1, matchesOldFile } = OUTPUTS[name];
  const panels = addPlanContexts(patterns, context, settings);
  checkEffects(name, settings);
  let filmSettings = isVideo ? withoutTransparency(settings) : settings;
  if (isVector) filmSettings = { ...settings, tile: undefined };
  const options = toFilmOptions(filmSettings, shows === "sheet", patterns);
  checkFilmOptions(options);
  const cost = costPerPixel * (options.effects || settings.dissolve ? TRUE_COLOUR_COST : 1);
  // If the work must start again on a worker thread, that is best known before the planning.
  if (options.layout.exactSize)
    context.scheduler.expectCost(areaOf(options.layout.exactSize) * cost);
  const plans = await planPanels(panels, toPlanOptions(settings, shows === "last", options));

  const layered = { ...createFilm(plans, panels, options), tile: settings.tile };
  const film = await finishFilm(isVideo ? withEvenSides(layered) : layered);
  checkLongestFrame(name, film);
  const { notes, plays } = context.given ?? settings;
  const warnings = [
    ...findPictureWarnings(plans, options, notes),
    ...findFormatWarnings(name, { ...settings, plays }, film),
  ];
  for (const warning of warnings) context.warn(warning);

  const meter = new OutputMeter(name, settings.maxBytes);
  let toEncode = { ...film, frames: meter.countFrames<unknown>(film.frames) } as AnyFilm;
  if (shows === "sheet")
    toEncode = createContactSheet(toEncode, options.comparison ? undefined : settings.columns);
  context.scheduler.expectCost(areaOf(toEncode.size) * cost);
  return {
    chunks: meter.countBytes(encode(toEncode, toEncodeContext(context, meter))),
    frames: film.count,
    size: toEncode.size,
    picture: { film, plans, panels, settings: filmSettings },
    meter,
    // The hook gets the film whose frames are not counted, since the counted ones play only once.
    matchesOldFile:
      matchesOldFile && ((old, chunks) => matchesOldFile(old, { film, chunks }, context.system)),
  };
}

/** Paints a film in true colour if it needs that. Only then is the code for it loaded. */
export async function finishFilm(film: Film): Promise<AnyFilm> {
  if (!film.effects && !film.dissolveFrames) return film;
  return (await import("../render/true-colour/index.js")).toTrueColour(film);
}

async function planListingOutput(
  panel: Panel,
  name: OutputName,
  encode: Encoder<Listing>,
  settings: Settings,
  context: Context,
): Promise<Output> {
  const { scheduler, warn } = context;
  const isStill = OUTPUTS[name].shows === "last";
  const run = await planRun(panel, toPlanOptions(settings, isStill, undefined));

  let listing = createListing(run, panel.context, name === "objects");
  if (isSavedFormat(name)) listing = withReopeningWarnings(listing, run, name, settings, warn);
  // Statistics and objects cover the whole world, so they leave out nothing that is off the board.
  if (name !== "stats" && name !== "objects")
    listing = withOffBoardWarning(listing, run, name, settings, warn);

  const meter = new OutputMeter(name, settings.maxBytes);
  const toEncode = { ...listing, snapshots: meter.countFrames(listing.snapshots) };
  const chunks = meter.countBytes(encode(toEncode, toEncodeContext(context, meter)));
  if (run.region.kind === "board")
    scheduler.expectCost(areaOf(run.region.box) / cellsPerOperation(run.pattern.rule));
  return {
    chunks: yieldBetweenChunks(chunks, scheduler),
    frames: listing.count,
    size: undefined,
    picture: undefined,
    meter,
  };
}

function toEncodeContext(
  { system, scheduler, threads = 1 }: Context,
  meter: OutputMeter,
): EncodeContext {
  return {
    system,
    scheduler,
    threads,
    onSpooled: (bytes) => meter.recordSize(bytes),
    onQueued: (frames) => (meter.queuedFrames = frames),
  };
}

/** Under a 3x3 rule with two states, cells are stepped and read a whole word at a time. */
function cellsPerOperation(rule: Rule): number {
  return isRule3x3(rule) && rule.states === 2 && !rule.walls ? BLOCK_SIDE : 1;
}

/**
 * A run lets the event loop turn between generations. That is not often enough for a listing, in
 * which one generation can be thousands of chunks.
 */
async function* yieldBetweenChunks(
  chunks: AsyncIterable<Uint8Array>,
  scheduler: Scheduler,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    if (scheduler.due) await scheduler.yield();
  }
}

/** Plans what `life play` shows. The size in the settings is that of the terminal. */
export async function planPreview(
  pattern: Pattern,
  settings: Settings,
  context: Context,
): Promise<Plan> {
  const options = toFilmOptions(settings, false);
  const panels = addPlanContexts([{ pattern }], context, settings);
  return (await planPanels(panels, toPlanOptions(settings, false, options)))[0]!;
}

/** Plans a run for a caller that wants the cells themselves, and no encoded file. */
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
