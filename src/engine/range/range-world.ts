// The engine for Larger than Life, on the plane or on a closed grid.
//
// The world is cut into large square sectors. Each sector that has live cells keeps them in one
// piece, which is no larger than they need, so the space between patterns that fly apart costs
// nothing. A step finds the part of each sector that is within range of a live cell, and counter.ts
// makes that part's next piece.
import { BLOCK_SIDE, blockKey } from "../../cells/block-cells.js";
import type { CellVisitor, LiveCells } from "../../cells/cells.js";
import type { DensityGrid } from "../../cells/density-grid.js";
import { clamp } from "../../core/arithmetic.js";
import {
  areaOf,
  type Box,
  encloses,
  grown,
  isInside,
  overlap,
  union,
} from "../../core/geometry.js";
import { LIMITS, planeTooLarge } from "../../core/limits.js";
import { copyOverlap, type Raster } from "../../core/raster.js";
import { isRangeRule, type RangeRule } from "../../rules/larger-than-life.js";
import type { Topology } from "../../rules/topology.js";
import { STEPPING_BOUNDS, travelledTooFar } from "../../world/stepping-limits.js";
import { effectiveRulesOf } from "../../world/universe.js";
import { countByCell, type Engine, type World } from "../../world/world.js";
import { getCounter } from "./counter.js";
import { Piece } from "./piece.js";

export const rangeEngine: Engine = ({ rule, topology }, cells, generation) =>
  isRangeRule(rule) ? new RangeWorld(rule, topology, cells, generation) : undefined;

/**
 * Stepping a sector also reads a margin as wide as the range. To keep that cost small, a sector's
 * side is this many times the range, within the two limits below.
 */
const RANGES_PER_SECTOR = 16;
const MIN_SECTOR_SIDE = 512;
const MAX_SECTOR_SIDE = 2048;

/** The part of a sector that may have a live cell next, and the pieces within range of it. */
interface SectorStep {
  area: Box;
  sources: Piece[];
}

class RangeWorld implements World {
  work = 0;
  /** One rule, or two that alternate to emulate B0. */
  private readonly rules: RangeRule[];
  private readonly sectorSide: number;
  private readonly box: Box | undefined;
  private readonly wraps: boolean;
  /** Each sector's piece, by `keyOf`. */
  private pieces = new Map<number, Piece>();

  constructor(
    private readonly rule: RangeRule,
    topology: Topology,
    cells: LiveCells,
    public generation: number,
  ) {
    this.rules = effectiveRulesOf(rule, topology);
    this.sectorSide = clamp(RANGES_PER_SECTOR * rule.range, MIN_SECTOR_SIDE, MAX_SECTOR_SIDE);
    this.box = topology.kind === "bounded" ? topology.box : undefined;
    this.wraps = topology.kind === "bounded" && topology.grid.shape === "torus";
    this.addCells(cells);
  }

  get blocksInUse(): number {
    return this.sumOverPieces(({ box }) => areaOf(box)) / (BLOCK_SIDE * BLOCK_SIDE);
  }

  advance(): void {
    const rule = this.rules[this.generation % this.rules.length]!;
    const steps = this.planSteps(rule);
    checkLimits([...steps.values()].map(({ area }) => area));
    const pieces = new Map<number, Piece>();
    for (const [key, { area, sources }] of steps) {
      const { piece, work } = getCounter(rule).step(area, this.pieces.get(key), sources);
      this.work += work;
      if (piece.population > 0) pieces.set(key, piece);
    }
    this.pieces = pieces;
    this.generation++;
  }

  population(): number {
    return this.sumOverPieces(({ population }) => population);
  }

  stateAt(x: number, y: number): number {
    return this.pieces.get(this.keyOf(x, y))?.stateAt(x, y) ?? 0;
  }

  bounds(): Box | undefined {
    let bounds: Box | undefined;
    for (const { liveBox } of this.pieces.values()) bounds = union(bounds, liveBox);
    return bounds;
  }

  forEach(visit: CellVisitor, within?: Box): void {
    for (const piece of this.pieces.values()) piece.forEach(visit, within);
  }

  paint(box: Box, { bytes }: Raster): void {
    bytes.fill(0);
    for (const piece of this.pieces.values()) copyOverlap(piece.states, piece.box, bytes, box);
  }

  countInto(into: DensityGrid): void {
    countByCell(this, into);
  }

  private sumOverPieces(valueOf: (piece: Piece) => number): number {
    let sum = 0;
    for (const piece of this.pieces.values()) sum += valueOf(piece);
    return sum;
  }

  /**
   * A grid's sectors start at its corner. On the plane they are shifted by a quarter of their side,
   * so that a pattern whose corner is at the origin starts well inside one.
   */
  private sectorAt(x: number, y: number): { column: number; row: number; sector: Box } {
    const side = this.sectorSide;
    const { x: left, y: top } = this.box ?? { x: -side >> 2, y: -side >> 2 };
    const column = Math.floor((x - left) / side);
    const row = Math.floor((y - top) / side);
    const sector = { x: left + column * side, y: top + row * side, width: side, height: side };
    return { column, row, sector };
  }

  private keyOf(x: number, y: number): number {
    const { column, row } = this.sectorAt(x, y);
    return blockKey(column, row);
  }

  /** Goes through the cells twice: to size each sector's piece, and then to fill it. */
  private addCells(cells: LiveCells): void {
    const forEachInside = (visit: CellVisitor) =>
      cells.forEach((x, y, state) => (!this.box || isInside(this.box, x, y)) && visit(x, y, state));
    const boxes = new Map<number, Box>();
    forEachInside((x, y) => {
      const key = this.keyOf(x, y);
      const cell = { x, y, width: 1, height: 1 };
      const box = boxes.get(key);
      if (!box || !isInside(box, x, y)) boxes.set(key, union(box, cell));
    });
    checkLimits([...boxes.values()]);
    for (const [key, box] of boxes) this.pieces.set(key, new Piece(box));
    forEachInside((x, y, state) => {
      const piece = this.pieces.get(this.keyOf(x, y))!;
      piece.states[piece.indexOf(x, y)] = state;
      piece.population++;
    });
  }

  /** Finds what has to be stepped in each sector. */
  private planSteps({ range, fillsEmptySpace }: RangeRule): Map<number, SectorStep> {
    const steps = new Map<number, SectorStep>();
    const cover = (box: Box, sources: Piece[]) => {
      const clipped = this.box ? overlap(box, this.box) : box;
      if (areaOf(clipped) === 0) return;
      const first = this.sectorAt(clipped.x, clipped.y).sector;
      for (let y = first.y; y < clipped.y + clipped.height; y += this.sectorSide) {
        for (let x = first.x; x < clipped.x + clipped.width; x += this.sectorSide) {
          const key = this.keyOf(x, y);
          const area = overlap(clipped, { ...first, x, y });
          const step = steps.get(key) ?? { area, sources: [] };
          step.area = union(step.area, area);
          step.sources.push(...sources);
          steps.set(key, step);
        }
      }
    };
    if (fillsEmptySpace) cover(this.box!, []);
    for (const piece of this.pieces.values())
      for (const image of this.listImages(piece)) cover(grown(image.liveBox, range), [image]);
    return steps;
  }

  /**
   * On a torus a piece also appears beyond each edge. It appears there several times if the range
   * is longer than the torus.
   */
  private listImages(piece: Piece): Piece[] {
    if (!this.wraps) return [piece];
    const { width, height } = this.box!;
    const shiftsAlong = (side: number) => {
      const eachWay = Math.ceil(this.rule.range / side);
      return Array.from({ length: 2 * eachWay + 1 }, (_, at) => (at - eachWay) * side);
    };
    return shiftsAlong(height).flatMap((y) =>
      shiftsAlong(width).map((x) => piece.movedBy({ x, y })),
    );
  }
}

function checkLimits(boxes: Box[]): void {
  if (!boxes.every((box) => encloses(STEPPING_BOUNDS, box))) throw travelledTooFar();
  const area = boxes.reduce((sum, box) => sum + areaOf(box), 0);
  if (area > LIMITS.planeBlocks * BLOCK_SIDE * BLOCK_SIDE) throw planeTooLarge();
}
