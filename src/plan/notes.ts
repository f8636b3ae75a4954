// Prepares the notes for drawing. Most need nothing, but a part's tint depends on the whole run.
import { DensityGrid } from "../cells/density-grid.js";
import { toWorldBox } from "../cells/pattern.js";
import { modulo } from "../core/arithmetic.js";
import { areaOf, type Box, grown, moved, type Point, union } from "../core/geometry.js";
import { copyOverlap, emptyRaster, type Raster } from "../core/raster.js";
import type { World } from "../world/world.js";
import type { PlanContext } from "./model/context.js";
import {
  generationsOf,
  type Note,
  type PlannedNote,
  type Tint,
  wrappedTravelOf,
} from "./model/note.js";
import { filmSecondsOf, type Plan } from "./model/plan.js";
import { frameCount, generationAt, type Span } from "./model/span.js";
import { Simulation } from "./simulation/simulation.js";

/** A part is looked at in every generation of a run up to this long, and else in each frame. */
const MAX_GENERATIONS_IN_FULL = 2000;
/** The parts share this many squares. One that would need more gets squares of several cells. */
const MAX_SQUARES = 1 << 22;
const MIN_SQUARES_PER_PART = 1 << 12;

/** `plan` has the whole film's span, even for a still. `sampled` has a still's sample of it. */
export async function planNotes(
  plan: Plan,
  list: Note[],
  sampled: Span | undefined,
  context: PlanContext,
): Promise<PlannedNote[]> {
  const notes = list.map((note, at): PlannedNote => ({ ...note, number: at + 1 }));
  const parts = notes.filter(({ part }) => part);
  if (parts.length > 0) {
    const tints = await measureTints(plan, parts, sampled ?? plan.span, context);
    parts.forEach((part, at) => (part.tint = tints[at]));
  }
  if (!sampled) return notes;

  // A still is the film's last frame, so it has the notes that are on show when the film ends.
  const { timing, span } = plan;
  const seconds = filmSecondsOf(timing, frameCount(span)) - timing.secondsPerFrame / 2;
  return notes.map(({ time, ...note }) =>
    time && (seconds < time[0] || seconds >= time[1]) ? { ...note, time: [0, 0] } : note,
  );
}

/** Runs the pattern once. A part that travels is measured as seen while going along with it. */
async function measureTints(
  plan: Plan,
  parts: Note[],
  frames: Span,
  context: PlanContext,
): Promise<(Tint | undefined)[]> {
  const { pattern, loop } = plan;
  const maxSquares = Math.max(MIN_SQUARES_PER_PART, MAX_SQUARES / parts.length);
  const histories = parts.map(
    ({ part }) => new PartHistory(toWorldBox(pattern, part!), pattern.cells.anchor, maxSquares),
  );
  const { first, length } = frames;
  const span = length > MAX_GENERATIONS_IN_FULL ? frames : { first, length, every: 1 };
  const simulation = new Simulation({ ...plan, warnsAtEdges: false }, context, "framing");
  for (let frame = 0; frame < frameCount(span); frame++) {
    const generation = generationAt(span, frame);
    const world = await simulation.worldAt(generation);
    for (const [at, note] of parts.entries()) {
      const [from, to] = generationsOf(note);
      const lag = loop ? generation - from - modulo(generation - from, loop.cycle) : 0;
      // Outside its ticks, a part that travels may be passing over other things.
      if (note.move && (generation - lag < from || generation - lag > to)) continue;
      histories[at]!.record(world, wrappedTravelOf(plan, note, generation, lag).cells);
      if (context.scheduler.due) await context.scheduler.yield();
    }
  }
  return histories.map((history) => history.toTint(pattern.rule.isHexagonal));
}

/** Which squares of a box have had a live cell. */
class PartHistory {
  private readonly side: number;
  private readonly seen: Raster;
  /** The top-left cell of the first square. */
  private readonly corner: Point;

  constructor(
    private readonly box: Box,
    private readonly anchor: Point,
    maxSquares: number,
  ) {
    let side = 1;
    while (areaOf(DensityGrid.extentCovering(box, anchor, side)) > maxSquares) side *= 2;
    const extent = DensityGrid.extentCovering(box, anchor, side);
    this.side = side;
    this.seen = emptyRaster(extent);
    this.corner = { x: anchor.x + extent.x * side, y: anchor.y + extent.y * side };
  }

  record(world: World, travel: Point): void {
    const { side, seen, anchor } = this;
    const { width, height, bytes } = seen;
    const box = moved(this.box, travel);
    if (side === 1)
      return world.forEach((x, y) => (bytes[(y - box.y) * width + x - box.x] = 1), box);
    const extent = { ...DensityGrid.extentCovering(box, anchor, side), width, height };
    const grid = new DensityGrid(anchor, side, extent);
    world.countInto(grid);
    for (let at = 0; at < bytes.length; at++) if (grid.counts[at]! > 0) bytes[at] = 1;
  }

  /** Adds the neighbours of each square that was seen, and trims the rest away. */
  toTint(isHexagonal: boolean): Tint | undefined {
    const { seen, side, corner } = this;
    const whole = grown({ x: 0, y: 0, width: seen.width, height: seen.height }, 1);
    const { bytes } = emptyRaster(whole);
    let bounds: Box | undefined;
    for (let y = 0; y < seen.height; y++) {
      const row = seen.bytes.subarray(y * seen.width, (y + 1) * seen.width);
      const left = row.indexOf(1);
      if (left < 0) continue;
      bounds = union(bounds, { x: left, y, width: row.lastIndexOf(1) + 1 - left, height: 1 });
      for (let x = left; x >= 0; x = row.indexOf(1, x + 1)) {
        for (let down = 0; down < 3; down++) {
          // A hexagon has no neighbour at its top right or its bottom left.
          const start = (y + down) * whole.width + x + (isHexagonal && down === 2 ? 1 : 0);
          bytes.fill(1, start, start + (isHexagonal && down !== 1 ? 2 : 3));
        }
      }
    }
    if (!bounds) return undefined;
    const kept = grown(bounds, 1);
    const mask = emptyRaster(kept);
    copyOverlap(bytes, whole, mask.bytes, kept);
    return { mask, side, corner: { x: corner.x + kept.x * side, y: corner.y + kept.y * side } };
  }
}
