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
import { counterOf } from "./counter.js";
import { Piece } from "./piece.js";

export const rangeEngine: Engine = ({ rule, topology }, cells, generation) =>
  isRangeRule(rule) ? new RangeWorld(rule, topology, cells, generation) : undefined;

/** Each tile also counts a margin of the range, so it is many times as wide as that, within bounds. */
const TILE = { ranges: 16, least: 512, most: 2048 };

/** The part of a tile that can have a live cell next, and the pieces that decide it. */
interface Site {
  area: Box;
  sources: Piece[];
}

/**
 * The plane or a closed grid under Larger than Life. It is cut into large tiles. Each has one piece, no
 * larger than its cells need, so the space between patterns that fly apart costs nothing.
 */
class RangeWorld implements World {
  work = 0;
  private readonly turns: RangeRule[];
  private readonly tileSide: number;
  private readonly box: Box | undefined;
  private readonly wraps: boolean;
  private pieces = new Map<number, Piece>();

  constructor(
    private readonly rule: RangeRule,
    topology: Topology,
    cells: LiveCells,
    public generation: number,
  ) {
    this.turns = effectiveRulesOf(rule, topology);
    this.tileSide = clamp(TILE.ranges * rule.range, TILE.least, TILE.most);
    this.box = topology.kind === "bounded" ? topology.box : undefined;
    this.wraps = topology.kind === "bounded" && topology.grid.shape === "torus";
    this.load(cells);
  }

  get blocksInUse(): number {
    return this.sum(({ box }) => areaOf(box)) / (BLOCK_SIDE * BLOCK_SIDE);
  }

  advance(): void {
    const turn = this.turns[this.generation % this.turns.length]!;
    const sites = this.sitesUnder(turn);
    checkRoom([...sites.values()].map(({ area }) => area));
    const pieces = new Map<number, Piece>();
    for (const [key, { area, sources }] of sites) {
      const { piece, work } = counterOf(turn).step(area, this.pieces.get(key), sources);
      this.work += work;
      if (piece.population > 0) pieces.set(key, piece);
    }
    this.pieces = pieces;
    this.generation++;
  }

  population(): number {
    return this.sum(({ population }) => population);
  }

  stateAt(x: number, y: number): number {
    return this.pieces.get(this.keyOf(x, y))?.stateAt(x, y) ?? 0;
  }

  bounds(): Box | undefined {
    let bounds: Box | undefined;
    for (const { live } of this.pieces.values()) bounds = union(bounds, live);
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

  private sum(valueOf: (piece: Piece) => number): number {
    let sum = 0;
    for (const piece of this.pieces.values()) sum += valueOf(piece);
    return sum;
  }

  /** A grid's tiles start at its corner, and the plane's have the pattern's corner in the middle of one. */
  private tileAt(x: number, y: number): { column: number; row: number; tile: Box } {
    const { tileSide: side } = this;
    const { x: left, y: top } = this.box ?? { x: -side >> 2, y: -side >> 2 };
    const [column, row] = [Math.floor((x - left) / side), Math.floor((y - top) / side)];
    const tile = { x: left + column * side, y: top + row * side, width: side, height: side };
    return { column, row, tile };
  }

  private keyOf(x: number, y: number): number {
    const { column, row } = this.tileAt(x, y);
    return blockKey(column, row);
  }

  private load(cells: LiveCells): void {
    const forEachInside = (visit: CellVisitor) =>
      cells.forEach((x, y, state) => (!this.box || isInside(this.box, x, y)) && visit(x, y, state));
    const boxes = new Map<number, Box>();
    forEachInside((x, y) => {
      const [key, cell] = [this.keyOf(x, y), { x, y, width: 1, height: 1 }];
      const box = boxes.get(key);
      if (!box || !isInside(box, x, y)) boxes.set(key, union(box, cell));
    });
    checkRoom([...boxes.values()]);
    for (const [key, box] of boxes) this.pieces.set(key, new Piece(box));
    forEachInside((x, y, state) => {
      const piece = this.pieces.get(this.keyOf(x, y))!;
      piece.states[piece.indexOf(x, y)] = state;
      piece.population++;
    });
  }

  private sitesUnder({ range, fillsEmptySpace }: RangeRule): Map<number, Site> {
    const sites = new Map<number, Site>();
    const reach = (box: Box, sources: Piece[]) => {
      const whole = this.box ? overlap(box, this.box) : box;
      if (areaOf(whole) === 0) return;
      const first = this.tileAt(whole.x, whole.y).tile;
      for (let y = first.y; y < whole.y + whole.height; y += this.tileSide) {
        for (let x = first.x; x < whole.x + whole.width; x += this.tileSide) {
          const [key, area] = [this.keyOf(x, y), overlap(whole, { ...first, x, y })];
          const site = sites.get(key) ?? { area, sources: [] };
          site.area = union(site.area, area);
          site.sources.push(...sources);
          sites.set(key, site);
        }
      }
    };
    if (fillsEmptySpace) reach(this.box!, []);
    for (const piece of this.pieces.values())
      for (const seen of this.imagesOf(piece)) reach(grown(seen.live, range), [seen]);
    return sites;
  }

  /** On a torus a piece is also seen beyond each edge, and more than once if the range is longer. */
  private imagesOf(piece: Piece): Piece[] {
    if (!this.wraps) return [piece];
    const { width, height } = this.box!;
    const shiftsAlong = (side: number) => {
      const laps = Math.ceil(this.rule.range / side);
      return Array.from({ length: 2 * laps + 1 }, (_, lap) => (lap - laps) * side);
    };
    return shiftsAlong(height).flatMap((y) =>
      shiftsAlong(width).map((x) => piece.movedBy({ x, y })),
    );
  }
}

function checkRoom(boxes: Box[]): void {
  if (!boxes.every((box) => encloses(STEPPING_BOUNDS, box))) throw travelledTooFar();
  const area = boxes.reduce((sum, box) => sum + areaOf(box), 0);
  if (area > LIMITS.planeBlocks * BLOCK_SIDE * BLOCK_SIDE) throw planeTooLarge();
}
