// Chooses the camera for --auto, and what it looks at. A stationary view is used if one shows the
// film well. Otherwise the camera follows the action, or zooms out from a huge pattern.
import { boxOf, type Pattern } from "../../cells/pattern.js";
import {
  type Box,
  encloses,
  grown,
  longerSideOf,
  roundedOut,
  type Size,
  union,
} from "../../core/geometry.js";
import { BOARD_PADDING } from "../../plan/board/fit.js";
import { findActionBoxes } from "../../plan/camera/action-boxes.js";
import { measureDrawnBounds } from "../../plan/camera/drawn.js";
import { withRoomForNotes } from "../../plan/camera/note-room.js";
import type { PlanContext } from "../../plan/model/context.js";
import { planRun } from "../../plan/planner.js";
import { Simulation } from "../../plan/simulation/simulation.js";
import { isClosed, type Topology } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";
import {
  toFilmOptions,
  toNoteOptions,
  toPlanOptions,
  toTimeOptions,
} from "../options/stage-options.js";
import type { Subject } from "./subject.js";
import { countTicks } from "./time.js";
import { chooseBoxView, chooseGridView, chooseLoopView, pictureSideOf } from "./views.js";

/** A range of more ticks than this is always followed. */
const MAX_STATIONARY_TICKS = 1000;
/** A shorter range is sampled this many times, to decide. */
const SAMPLE_COUNT = 100;
/** The camera follows if a stationary view would be this many times the action's median width. */
const MAX_VIEW_TO_MEDIAN_ACTION = 1.8;
/** It also follows if that view would be this many times as wide as the first or last action. */
const MAX_VIEW_TO_END_ACTION = 2.3;
/** A moving camera shows at least about this many cells each way. */
const MIN_VIEW_SIDE = 20;
/** Ships that end within this many cells of the action stay in view, as they may be the result. */
const MAX_RESULT_DISTANCE = 24;
/** The action gets this share of its size as padding, on top of a board's usual padding. */
const PADDING_SHARE = 0.02;

/** A panel's pattern, where it runs, and what there is to film in it. */
export interface AnalysedPanel {
  pattern: Pattern;
  title?: string;
  topology: Topology;
  subject: Subject;
}

/** `settings` must already have the ticks. An empty result leaves the default view, a board. */
export async function chooseFraming(
  panel: AnalysedPanel,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  const { pattern, topology, subject } = panel;
  const { camera, shots, grid, seamless } = settings;
  if (camera || shots) return {};
  const { isHexagonal } = pattern.rule;
  if (isHexagonal && (isClosed(topology) || seamless)) return {};
  if (isHexagonal && subject.kind === "still") return { camera: "whole" };
  if (topology.kind === "bounded") {
    if (isClosed(topology)) return chooseGridView(pattern, topology.box, settings);
    if (seamless || subject.kind === "still") return { camera: "whole" };
  }
  // A board that was asked for is shown, if there are enough pixels for it.
  const board = grid === "fit" ? pattern.size : grid;
  if (typeof board === "object" && hasEnoughPixels(board, settings)) return {};
  if (seamless) return chooseLoopFraming(panel, settings, context);
  if (subject.kind === "huge") return { camera: "zoom-out" };
  const start = pattern.cells.bounds() ?? grown(boxOf(pattern), BOARD_PADDING);
  if (subject.kind === "still") return chooseNotedView(pattern, start, 1, settings);
  return chooseRangeFraming(panel, start, settings, context);
}

async function chooseLoopFraming(
  { pattern, subject }: AnalysedPanel,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  if (!hasEnoughPixels(pattern.size, settings)) return { camera: "whole" };
  // Only the loop's board is needed. Planning the run as a still gives it without the frames.
  const options = {
    ...toPlanOptions({ ...settings, duration: undefined }, true, undefined),
    notes: toNoteOptions(toFilmOptions(settings, false)),
  };
  const { region } = await planRun({ pattern, context }, options);
  if (region.kind !== "board") return { camera: "whole" };
  return chooseLoopView(pattern, region.box, subject.hasStream ?? false, settings);
}

async function chooseRangeFraming(
  { pattern, topology, subject }: AnalysedPanel,
  start: Box,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  const { rule, cells } = pattern;
  const length = countTicks(subject, settings);
  if (subject.kind === "growth" || length > MAX_STATIONARY_TICKS) return { camera: "follow" };
  const { first } = toTimeOptions(settings);
  // An odd step sees both phases of a blinker.
  const every = Math.ceil(length / SAMPLE_COUNT) | 1;
  const run = { pattern, topology, span: { first, length: length + every - 1, every } };
  const actions = await findActionBoxes(run, context);
  // Leaving ships are not part of the action, but the first frame shows all that the file has.
  const action = actions.reduce(
    (all, box) => union(all, box),
    first === 0 && !rule.isHexagonal ? start : actions[0]!,
  );
  const lastWorld = await new Simulation(run, context, "framing").worldAt(first + length - 1);
  const end = measureDrawnBounds(rule, lastWorld, cells.anchor);
  const whole =
    end && encloses(grown(action, MAX_RESULT_DISTANCE), end) ? union(action, end) : action;
  if (isWorthFollowing(actions, whole, settings)) return { camera: "follow" };
  if (topology.kind === "bounded" || rule.isHexagonal) return { camera: "whole" };
  return chooseNotedView(pattern, whole, length, settings);
}

/** Chooses a stationary view of a box, and of the notes that show in a film of this many ticks. */
function chooseNotedView(pattern: Pattern, box: Box, length: number, settings: Settings): Settings {
  const span = { first: toTimeOptions(settings).first, length, every: 1 };
  const notes = toNoteOptions(toFilmOptions(settings, false));
  const noted = roundedOut(withRoomForNotes(box, { pattern, span }, notes));
  return chooseBoxView(pattern, union(withPadding(box), notes && noted), settings);
}

/** Whether each cell of the board gets at least a pixel. */
function hasEnoughPixels(board: Size, settings: Settings): boolean {
  return settings.cell !== undefined || longerSideOf(board) <= pictureSideOf(settings);
}

/** `whole` is what a stationary view would have to hold. */
function isWorthFollowing(actions: Box[], whole: Box, { size }: Settings): boolean {
  const aspect = typeof size === "object" ? size.width / size.height : 1;
  const viewWidthOf = ({ width, height }: Size) =>
    Math.max(width, Math.max(height, MIN_VIEW_SIDE) * aspect, MIN_VIEW_SIDE);
  const widths = actions.map(viewWidthOf);
  const median = widths.toSorted((a, b) => a - b)[widths.length >> 1]!;
  const narrowerEnd = Math.min(widths[0]!, widths.at(-1)!);
  const maxWidth = Math.min(
    MAX_VIEW_TO_MEDIAN_ACTION * median,
    MAX_VIEW_TO_END_ACTION * narrowerEnd,
  );
  return viewWidthOf(whole) > maxWidth;
}

/** Pads the action's box, and rounds it out to whole cells, since it may have fractions. */
function withPadding(box: Box): Box {
  return grown(roundedOut(box), BOARD_PADDING + Math.floor(PADDING_SHARE * longerSideOf(box)));
}
