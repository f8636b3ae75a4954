// Which camera --auto uses, and what it looks at.
import { boxOf, type Pattern } from "../../cells/pattern.js";
import { type Box, encloses, grown, longerSideOf, type Size, union } from "../../core/geometry.js";
import { BOARD_PADDING } from "../../plan/board/fit.js";
import { findActionBoxes } from "../../plan/camera/action-boxes.js";
import { measureDrawnBounds } from "../../plan/camera/drawn.js";
import type { PlanContext } from "../../plan/model/context.js";
import { planRun } from "../../plan/planner.js";
import { Simulation } from "../../plan/simulation/simulation.js";
import { isClosed, type Topology } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";
import { toPlanOptions, toTimeOptions } from "../options/stage-options.js";
import type { Subject } from "./subject.js";
import { tickCountOf } from "./time.js";
import { pixelsOf, viewOfBox, viewOfGrid, viewOfLoop } from "./views.js";

/** A longer stretch is always followed. A shorter one is looked at this many times, to decide. */
const [LONG_STRETCH, LOOKS] = [1000, 100];
/** The camera stands still, unless the action would be this much smaller: mostly, or at an end. */
const [MOSTLY_SMALLER, END_SMALLER] = [1.8, 2.3];
/** In cells. A moving camera comes no closer than about this. */
const CLOSEST = 20;
/** Ships that end this many cells from the action are kept in view, since they may be the result. */
const NEAR = 24;
/** Room around the action, as a share of its size. */
const ROOM_SHARE = 0.02;

/** A pattern, where it runs, and what is to be seen of it. */
export interface Setup {
  pattern: Pattern;
  title?: string;
  topology: Topology;
  subject: Subject;
}

/** `settings` has the ticks. */
export async function framingFor(
  setup: Setup,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  const { pattern, topology, subject } = setup;
  const { camera, shots, grid, seamless } = settings;
  if (camera || shots) return {};
  const { isHexagonal } = pattern.rule;
  if (isHexagonal && (isClosed(topology) || seamless)) return {};
  if (isHexagonal && subject.kind === "still") return { camera: "whole" };
  if (topology.kind === "bounded") {
    if (isClosed(topology)) return viewOfGrid(pattern, topology.box, settings);
    if (seamless || subject.kind === "still") return { camera: "whole" };
  }
  // A board that was asked for is shown, if there are pixels enough.
  const board = grid === "fit" ? pattern.size : grid;
  if (typeof board === "object" && hasPixelsFor(board, settings)) return {};
  if (seamless) return loopFraming(setup, settings, context);
  if (subject.kind === "huge") return { camera: "zoom-out" };
  const start = pattern.cells.bounds() ?? grown(boxOf(pattern), BOARD_PADDING);
  if (subject.kind === "still") return viewOfBox(pattern, withRoomAround(start), settings);
  return stretchFraming(setup, start, settings, context);
}

async function loopFraming(
  { pattern, subject }: Setup,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  if (!hasPixelsFor(pattern.size, settings)) return { camera: "whole" };
  // As a still, a run is planned without its frames.
  const options = toPlanOptions({ ...settings, duration: undefined }, true, undefined);
  const { region } = await planRun({ pattern, context }, options);
  if (region.kind !== "board") return { camera: "whole" };
  return viewOfLoop(pattern, region.box, subject.hasStream ?? false, settings);
}

async function stretchFraming(
  { pattern, topology, subject }: Setup,
  start: Box,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  const { rule, cells } = pattern;
  const length = tickCountOf(subject, settings);
  if (subject.kind === "growth" || length > LONG_STRETCH) return { camera: "follow" };
  const { first } = toTimeOptions(settings);
  // An odd step sees both phases of a blinker.
  const every = Math.ceil(length / LOOKS) | 1;
  const course = { pattern, topology, span: { first, length: length + every - 1, every } };
  const actions = await findActionBoxes(course, context);
  // Ships that are leaving are no part of the action, but the first frame shows all that the file has.
  const action = actions.reduce(
    (all, box) => union(all, box),
    first === 0 && !rule.isHexagonal ? start : actions[0]!,
  );
  const last = await new Simulation(course, context, "framing").worldAt(first + length - 1);
  const end = measureDrawnBounds(rule, last, cells.anchor);
  const whole = end && encloses(grown(action, NEAR), end) ? union(action, end) : action;
  if (isWorthFollowing(actions, whole, settings)) return { camera: "follow" };
  if (topology.kind === "bounded" || rule.isHexagonal) return { camera: "whole" };
  return viewOfBox(pattern, withRoomAround(whole), settings);
}

function hasPixelsFor(board: Size, settings: Settings): boolean {
  return settings.cell !== undefined || longerSideOf(board) <= pixelsOf(settings);
}

function isWorthFollowing(actions: Box[], whole: Box, { size }: Settings): boolean {
  const aspect = typeof size === "object" ? size.width / size.height : 1;
  const widthFor = ({ width, height }: Size) =>
    Math.max(width, Math.max(height, CLOSEST) * aspect, CLOSEST);
  const widths = actions.map(widthFor);
  const median = widths.toSorted((a, b) => a - b)[widths.length >> 1]!;
  return (
    widthFor(whole) >
    Math.min(MOSTLY_SMALLER * median, END_SMALLER * Math.min(widths[0]!, widths.at(-1)!))
  );
}

/** It has whole cells, though the action's box need not. */
function withRoomAround(box: Box): Box {
  const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
  const whole = {
    x,
    y,
    width: Math.ceil(box.x + box.width) - x,
    height: Math.ceil(box.y + box.height) - y,
  };
  return grown(whole, BOARD_PADDING + Math.floor(ROOM_SHARE * longerSideOf(box)));
}
