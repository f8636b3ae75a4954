// Works out what the pixel renderer shows in each frame: at what scale, and which part of the
// world.
import { DensityGrid } from "../../cells/density-grid.js";
import { areaOf, type Box, moved, type Size, union } from "../../core/geometry.js";
import { hexagonsUnder } from "../../core/hexagons.js";
import { isStationary } from "../../plan/model/camera.js";
import { type FramePlan, framePlanAt, type Plan } from "../../plan/model/plan.js";
import { frameCount, generationAt } from "../../plan/model/span.js";
import { Projection } from "../film/projection.js";

export interface Viewport {
  projection: Projection;
  /** The camera's view, in cells. It is centred in the picture, which may show more around it. */
  view: Box;
  /**
   * The world is read in squares of this many cells a side: the largest power of two that is no
   * larger than a pixel. It is 1 as long as a cell is over half a pixel wide.
   */
  squareSide: number;
  /** The squares that cover the picture, counted from `Cells.anchor`, where four of them meet. */
  squares: Box;
}

/**
 * A stationary view gets a whole number of pixels per cell, if the cells keep this share of their
 * size.
 */
const MIN_SHARE_KEPT = 0.75;
/** A board that is shrunk to fit takes this share of the picture, which leaves a thin margin. */
const BOARD_SHARE = 0.96;
/** No more than this many cells for each pixel are tracked for the frames to come. */
const MAX_TRACKED_PER_PIXEL = 32;
/** A scale that is this near to a whole number is one, but for rounding. */
const ROUNDING = 1e-9;

export class Viewports {
  /**
   * `tileSide` is the scale that the user asked for with --cell, if any. `sampled` is given for the
   * sample renderer, which also draws the boards that have room for whole tiles.
   */
  constructor(
    private readonly plan: Plan,
    private readonly size: Size,
    private readonly tileSide: number | undefined,
    private readonly sampled?: { tiles: { tileSide: number } | undefined },
  ) {}

  forFrame(frame: FramePlan): Viewport {
    const { size, sampled } = this;
    const { camera, pattern } = this.plan;
    const { rule, cells } = pattern;
    const view = moved(frame.view.box, frame.view.scroll);
    const scale = sampled?.tiles?.tileSide ?? this.chooseScale(view);
    const width = size.width / scale;
    const height = size.height / scale;
    let corner = { x: view.x + (view.width - width) / 2, y: view.y + (view.height - height) / 2 };
    if (sampled?.tiles) corner = { x: view.x, y: view.y };
    else if (sampled && isStationary(camera) && Number.isInteger(scale))
      corner = { x: snapToPixel(corner.x, scale), y: snapToPixel(corner.y, scale) };
    const shown = { ...corner, width, height };
    let squareSide = 1;
    while (2 * squareSide * scale <= 1) squareSide *= 2;
    let shownCells = rule.isHexagonal ? hexagonsUnder(shown) : shown;
    // No lines hide the cells beyond a board from the sample renderer, so they are not read.
    if (sampled && camera.kind === "fixed") shownCells = view;
    return {
      projection: new Projection(corner, scale, Boolean(rule.isHexagonal)),
      view,
      squareSide,
      squares: DensityGrid.extentCovering(shownCells, cells.anchor, squareSide),
    };
  }

  /**
   * Finds the cells that are shown one by one in this frame and in those that follow it, as far as
   * `lastGeneration`. The frame itself must show single cells.
   */
  findUpcomingCells(frame: FramePlan, lastGeneration: number): Box {
    const { plan, size } = this;
    const end = isStationary(plan.camera) ? 0 : frameCount(plan.span);
    let box = this.forFrame(frame).squares;
    for (let index = frame.index + 1; index < end; index++) {
      if (generationAt(plan.span, index) > lastGeneration) break;
      const { squareSide, squares } = this.forFrame(framePlanAt(plan, index));
      const larger = union(box, squares);
      if (squareSide > 1 || areaOf(larger) > MAX_TRACKED_PER_PIXEL * areaOf(size)) break;
      box = larger;
    }
    return moved(box, plan.pattern.cells.anchor);
  }

  private chooseScale(view: Box): number {
    const { camera } = this.plan;
    const { size, tileSide } = this;
    const scale = Math.min(size.width / view.width, size.height / view.height);
    const whole = Math.floor(scale + ROUNDING);
    if (camera.kind !== "free") return scale * BOARD_SHARE;
    if (camera.isExact) return scale - whole < ROUNDING && whole > 0 ? whole : scale;
    return tileSide ?? (isStationary(camera) && whole >= MIN_SHARE_KEPT * scale ? whole : scale);
  }
}

/** Moves a place, in cells, so that the cells' edges fall on those of pixels. */
function snapToPixel(place: number, scale: number): number {
  const cell = Math.floor(place);
  return cell + Math.round((place - cell) * scale) / scale;
}
