// Reads the squares of a viewport from a run's world: close up a code for each cell, and from afar
// a count for each square. The pixel renderer and the sample renderer draw from these.
import type { DensityGrid } from "../../cells/density-grid.js";
import { dependsOnCellOrder } from "../../core/compat.js";
import { isSameBox, moved } from "../../core/geometry.js";
import { copyOverlap, emptyRaster, type Raster } from "../../core/raster.js";
import { isInteractive } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import { type FramePlan, framePlanAt, type Plan } from "../../plan/model/plan.js";
import { frameCount } from "../../plan/model/span.js";
import type { CheckpointLimits } from "../../plan/simulation/checkpoints.js";
import { Simulation } from "../../plan/simulation/simulation.js";
import { blendAt } from "../../plan/time/shutter.js";
import type { World } from "../../world/world.js";
import type { BlendTable } from "../colours/blend-table.js";
import type { ColourOptions } from "../colours/scheme.js";
import { maxAgeOf, type Shade, SHADES } from "../colours/shades.js";
import { CellColourer } from "./cell-colourer.js";
import { assignCodes } from "./codes.js";
import type { HueOfSquare } from "./coverage.js";
import { createHuesByChange, createHuesByMajority, type DistantHues } from "./distant-hues.js";
import { startObjectShades } from "./object-shades.js";
import type { Viewport, Viewports } from "./viewport.js";

export interface ReaderOptions extends Pick<ColourOptions, "trail" | "shade"> {
  /** Given when frames will be asked for out of order. */
  checkpoints?: CheckpointLimits;
}

/** One copy of the world, with all that follows it from generation to generation. */
interface Copy {
  simulation: Simulation;
  colourer: CellColourer;
  huesFromAfar: DistantHues | undefined;
}

export class SquareReader {
  /**
   * A hue says which colour a live cell is. There are several only under --shade, or if the rule's
   * states have colours of their own. Otherwise a pixel needs only a brightness.
   */
  readonly hasHues: boolean;
  /**
   * Under --smooth a frame goes back over the last generation of the frame before. A trail or an
   * age cannot go back, so there is then one copy for the even generations and one for the odd.
   */
  private readonly copies: Copy[];
  private readonly shade: Shade | undefined;
  /**
   * Whether a seek must run the world through every earlier frame. `dependsOnCellOrder` says why.
   */
  private readonly replaysAllFrames: boolean;

  constructor(
    private readonly plan: Plan,
    private readonly viewports: Viewports,
    { stateHues }: BlendTable,
    options: ReaderOptions,
    context: PlanContext,
  ) {
    const { rule, cells } = plan.pattern;
    const shade = options.shade && SHADES[options.shade];
    this.shade = shade;
    this.hasHues = (shade ?? stateHues) !== undefined;
    const needsCellOrder =
      !isInteractive(plan.camera) &&
      dependsOnCellOrder({
        hasStateColours: stateHues !== undefined,
        hasShade: shade !== undefined,
      }) &&
      this.hasDistantFrame();
    this.replaysAllFrames = needsCellOrder && options.checkpoints !== undefined;
    const checkpoints = this.replaysAllFrames ? undefined : options.checkpoints;
    const codes = assignCodes(options, rule.states, stateHues);
    const startSimulation = (warnsAtEdges: boolean) =>
      new Simulation({ ...plan, warnsAtEdges, needsCellOrder }, context, "rendering", checkpoints);
    function startCopy(warnsAtEdges: boolean): Copy {
      const simulation = startSimulation(warnsAtEdges);
      const objects = startObjectShades(plan, options, context, checkpoints);
      const huesFromAfar = shade?.ages
        ? createHuesByChange(shade.ages, () => startSimulation(false))
        : (objects?.huesFromAfar ?? (stateHues && createHuesByMajority(stateHues, cells)));
      return { simulation, colourer: new CellColourer(simulation, codes, objects), huesFromAfar };
    }
    this.copies = [startCopy(plan.warnsAtEdges)];
    if (plan.span.smooth && (this.lookBack > 0 || shade)) this.copies.push(startCopy(false));
  }

  /** The world is valid until the next call of any method. */
  worldAt(generation: number): Promise<World> {
    return this.copyFor(generation).simulation.worldAt(generation);
  }

  /** Gives the code of each cell of a viewport that shows single cells. */
  async readCodes(frame: FramePlan, { squares }: Viewport, generation: number): Promise<Raster> {
    const { plan, shade } = this;
    const inView = moved(squares, plan.pattern.cells.anchor);
    // A cell must be tracked for a while before it comes into view, or its age would not be known.
    const tracked = shade?.ages
      ? this.viewports.findUpcomingCells(frame, frame.generation + maxAgeOf(shade))
      : inView;
    // If the last frame was too zoomed out for single cells, no trail or age was kept up to it.
    // They start from its generation, since the world has been run that far already.
    const wasDistant = frame.index > 0 && this.lookBack > 0 && this.isDistant(frame.index - 1);
    const earliest = wasDistant ? this.lastGenerationOf(frame.index - 1) : 0;
    const { colourer } = this.copyFor(generation);
    const { colours } = await colourer.colourAt(generation, () => tracked, earliest);
    if (isSameBox(tracked, inView)) return colours;
    const codes = emptyRaster(inView);
    copyOverlap(colours.bytes, tracked, codes.bytes, inView);
    return codes;
  }

  /** Call it only if there are hues. `density` has just been counted from `world`. */
  readHues(world: World, density: DensityGrid): Promise<HueOfSquare> {
    return this.copyFor(world.generation).huesFromAfar!(world, density);
  }

  /**
   * Prepares to draw a frame out of order. A trail or an age is known only for cells that were in
   * view, so it depends on the views of the frames just before. Those are run again, but not drawn.
   * `nextIndex` is the frame that follows the last one read.
   */
  async seek(index: number, nextIndex: number): Promise<void> {
    const { plan, lookBack } = this;
    const earliest = blendAt(plan, index).parts[0]!.generation - lookBack;
    let first = this.replaysAllFrames ? 0 : index;
    while (first > 0 && lookBack > 0 && this.lastGenerationOf(first - 1) >= earliest) first--;
    if (first <= nextIndex && nextIndex < index) first = nextIndex;
    else for (const { colourer } of this.copies) colourer.forget();
    for (let earlier = first; earlier < index; earlier++) {
      const frame = framePlanAt(plan, earlier);
      const viewport = this.viewports.forFrame(frame);
      for (const { generation } of blendAt(plan, earlier).parts) {
        if (lookBack > 0 && viewport.squareSide === 1)
          await this.readCodes(frame, viewport, generation);
        await this.worldAt(generation);
      }
    }
  }

  private get lookBack(): number {
    return this.copies[0]!.colourer.lookBack;
  }

  private copyFor(generation: number): Copy {
    const { first, smooth } = this.plan.span;
    return this.copies[((generation - first) / (smooth?.unit ?? 1)) % this.copies.length]!;
  }

  private lastGenerationOf(frame: number): number {
    return blendAt(this.plan, frame).parts.at(-1)!.generation;
  }

  private isDistant(frame: number): boolean {
    return this.viewports.forFrame(framePlanAt(this.plan, frame)).squareSide > 1;
  }

  private hasDistantFrame(): boolean {
    for (let frame = 0; frame < frameCount(this.plan.span); frame++)
      if (this.isDistant(frame)) return true;
    return false;
  }
}
