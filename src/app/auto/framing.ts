// Which camera --auto uses, and what it looks at.
import type { Pattern } from "../../cells/pattern.js";
import { type Box, grown, longerSideOf, type Size, union } from "../../core/geometry.js";
import type { PlanContext } from "../../plan/context.js";
import { ROOM } from "../../plan/moves/room.js";
import { runOf } from "../../plan/planner.js";
import { actionOf } from "../../plan/survey.js";
import { isClosed, type Topology } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";
import { planOptionsOf } from "../options/stages.js";
import { timeOptionsOf } from "../options/time.js";
import type { Subject } from "./subject.js";
import { tickCountOf } from "./time.js";
import { pixelsOf, viewOfBox, viewOfGrid, viewOfLoop } from "./views.js";

/** A longer stretch is always followed. A shorter one is looked at this many times, to decide. */
const [LONG_STRETCH, LOOKS] = [1000, 100];
/** The camera stands still, unless the action would be this much smaller: mostly, or at an end. */
const [MOSTLY_SMALLER, END_SMALLER] = [1.8, 3];
/** In cells. A moving camera comes no closer than about this. */
const CLOSEST = 20;
/** Room around the action, as a share of its size. */
const ROOM_SHARE = 0.02;

/** `settings` has the ticks. */
export async function framingFor(
  subject: Subject,
  pattern: Pattern,
  topology: Topology,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  const { kind, hasStream = false } = subject;
  const { camera, shots, grid, seamless, cell } = settings;
  if (camera || shots) return {};
  if (topology.kind === "bounded")
    return isClosed(topology) ? viewOfGrid(pattern, topology.box, settings) : { camera: "whole" };
  if (grid && grid !== "none") return {};
  if (kind === "huge") return { camera: seamless ? "whole" : "zoom-out" };

  // As a still, a run is planned without its frames.
  const runWith = (more: Settings) =>
    runOf(
      pattern,
      planOptionsOf({ ...settings, duration: undefined, ...more }, true, undefined),
      context,
    );
  if (seamless) {
    const isTooLarge = !cell && longerSideOf(pattern.size) > pixelsOf(settings);
    const region = isTooLarge ? undefined : (await runWith({})).region;
    return region?.kind === "board"
      ? viewOfLoop(pattern, region.box, hasStream, settings)
      : { camera: "whole" };
  }

  const start = pattern.cells.bounds();
  if (!start) return {};
  if (kind === "still") return viewOfBox(pattern, withRoomAround(start), settings);
  const length = tickCountOf(subject, settings);
  if (kind === "growth" || length > LONG_STRETCH) return { camera: "follow" };
  const { first } = timeOptionsOf(settings);
  const every = Math.ceil(length / LOOKS) | 1;
  const span = { first, length: length + every - 1, every };
  const actions = await actionOf({ ...(await runWith({ grid: "none", ticks: 1 })), span }, context);
  // Ships that are leaving are no part of the action, but the first frame shows all that the file has.
  const whole = actions.reduce((all, box) => union(all, box), first === 0 ? start : actions[0]!);
  return isWorthFollowing(actions, whole, settings)
    ? { camera: "follow" }
    : viewOfBox(pattern, withRoomAround(whole), settings);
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
  return grown(whole, ROOM + Math.floor(ROOM_SHARE * longerSideOf(box)));
}
