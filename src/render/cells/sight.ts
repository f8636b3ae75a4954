// What a lens takes in of the world in each shot.
import { DensityGrid } from "../../cells/density-grid.js";
import { areaOf, type Box, moved, type Size, union } from "../../core/geometry.js";
import { hexagonsUnder } from "../../core/hexagons.js";
import { isStationary } from "../../plan/model/camera.js";
import { type FramePlan, framePlanAt, type Plan } from "../../plan/model/plan.js";
import { frameCount, generationAt } from "../../plan/model/span.js";

export interface Sight {
  /** In cells: the shot's view, and all that the picture shows around it. */
  view: Box;
  seen: Box;
  /** In pixels a cell. */
  scale: number;
  /** Of the largest squares that are no larger than a pixel, in cells. */
  side: number;
  /** Those squares, counted from the cells' anchor. */
  grid: Box;
}

/** A view that stands still is drawn with whole pixels a cell, if the cells keep this much of their size. */
const MIN_KEPT = 0.75;
/** Of the picture, for a board that is shrunk to fit. The rest is a thin margin. */
const BOARD_SHARE = 0.96;
/** No more cells than this for each pixel are watched for the shots to come. */
const MAX_WATCHED = 32;

export class Sights {
  /** `tileSide` replaces the scale that a view would give. */
  constructor(
    private readonly plan: Plan,
    private readonly size: Size,
    private readonly tileSide: number | undefined,
  ) {}

  of(shot: FramePlan): Sight {
    const { size } = this;
    const view = moved(shot.view.box, shot.view.scroll);
    const scale = this.scaleFor(view);
    const [width, height] = [size.width / scale, size.height / scale];
    const seen = {
      x: view.x + (view.width - width) / 2,
      y: view.y + (view.height - height) / 2,
      width,
      height,
    };
    let side = 1;
    while (2 * side * scale <= 1) side *= 2;
    const { rule, cells } = this.plan.pattern;
    const grid = DensityGrid.extentCovering(
      rule.isHexagonal ? hexagonsUnder(seen) : seen,
      cells.anchor,
      side,
    );
    return { view, seen, scale, side, grid };
  }

  /** The cells that are seen one by one from this shot, which must be so close, up to a generation. */
  cellsFrom(shot: FramePlan, lastGeneration: number): Box {
    const { plan, size } = this;
    const end = isStationary(plan.camera) ? 0 : frameCount(plan.span);
    let box = this.of(shot).grid;
    for (let at = shot.index + 1; at < end && generationAt(plan.span, at) <= lastGeneration; at++) {
      const { side, grid } = this.of(framePlanAt(plan, at));
      if (side > 1 || areaOf(union(box, grid)) > MAX_WATCHED * areaOf(size)) break;
      box = union(box, grid);
    }
    return moved(box, plan.pattern.cells.anchor);
  }

  private scaleFor(view: Box): number {
    const { camera } = this.plan;
    const { size, tileSide } = this;
    const scale = Math.min(size.width / view.width, size.height / view.height);
    // The view has the picture's shape, but for rounding.
    const whole = Math.floor(scale + 1e-9);
    if (camera.kind !== "free") return scale * BOARD_SHARE;
    if (camera.isExact) return scale - whole < 1e-9 && whole > 0 ? whole : scale;
    return tileSide ?? (isStationary(camera) && whole >= MIN_KEPT * scale ? whole : scale);
  }
}
