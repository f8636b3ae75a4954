// Steps a box of cells under Larger than Life, at a cost that does not grow with the
// neighbourhood's area.
//
// Turn the counting round: each alive cell adds 1 to the count of every cell that has it as a
// neighbour. That is a large shape of ones, but the shape is simple to describe by its differences.
// Subtract from each number the one on its left, and then the one above it, and a square of any
// size leaves only its corners:
//
//     the shape        differences along rows     and then down columns
//     1  1  1  .            +1  .  . -1               +1  .  . -1
//     1  1  1  .            +1  .  . -1                .  .  .  .
//     1  1  1  .            +1  .  . -1                .  .  .  .
//     .  .  .  .             .  .  .  .               -1  .  . +1
//
// The numbers that are left are called taps, as in a digital filter. Running sums undo differences,
// and they can be taken once for the whole box. So each alive cell need add only its taps, and sums
// down the columns and along the rows then turn those into every cell's count.
//
// One more difference along the rows saves more. A run of alive cells adds the taps at its first
// cell and subtracts them just past its last, however long it is, and a second sum along each row
// fills in the cells between.
//
// Other shapes take differences in more directions, such as along a diamond's diagonals. At any
// range, a square has 4 taps and 4 more for the hole at its centre, and a diamond has a few tens. A
// circle's taps grow in proportion to the range.
import code from "#wasm/range";
import {
  areaOf,
  type Box,
  boxBetween,
  grown,
  overlap,
  type Point,
  union,
} from "../../core/geometry.js";
import { copyOverlap } from "../../core/raster.js";
import { forEachNeighbour, NEIGHBOURHOODS, type RangeRule } from "../../rules/larger-than-life.js";
import {
  createGrowableMemory,
  type Global,
  growToFit,
  instantiate,
  type Memory,
} from "../../wasm/instance.js";
import { Piece } from "./piece.js";

/** The exports of wasm/assembly/range.ts. */
interface Kernels {
  memory: Memory;
  BOUNDS: Global;
  FREE: Global;
  addRuns(states: number, width: number, sums: number, taps: number, tapsEnd: number): number;
  sumAlong(sums: number, end: number, step: number): void;
  applyRule(
    sums: number,
    stride: number,
    left: number,
    states: number,
    width: number,
    height: number,
    byCount: number,
    lastState: number,
  ): number;
}

/** A number that an alive cell adds to the sums, at an offset from itself. */
interface Tap extends Point {
  weight: number;
}

/** Taking differences can put a tap up to this many cells beyond the rule's range. */
const OVERHANG = 4;
const DOWN = { x: 0, y: 1 };
/** These are in the units of `World.work`. */
const WORK_PER_PIECE = 300;
const WORK_PER_CELL = 1 / 4;
const WORK_PER_TAP = 1 / 8;

let sharedKernels: Kernels | undefined;
/** A search starts thousands of worlds under one rule, so they share its taps. */
const counters = new WeakMap<RangeRule, NeighbourCounter>();

function loadKernels(): Kernels {
  sharedKernels ??= instantiate<Kernels>(code, createGrowableMemory());
  return sharedKernels;
}

export function getCounter(rule: RangeRule): NeighbourCounter {
  if (!counters.has(rule)) counters.set(rule, new NeighbourCounter(rule));
  return counters.get(rule)!;
}

class NeighbourCounter {
  /** The directions in which to take running sums, besides the two sums along each row. */
  private readonly directions: Point[];
  private readonly taps: Tap[];

  constructor(private readonly rule: RangeRule) {
    const neighbourhood = NEIGHBOURHOODS[rule.neighbourhood]!;
    this.directions = [DOWN, ...(neighbourhood.directions ?? []).map(([x, y]) => ({ x, y }))];
    this.taps = findTaps(rule, this.directions);
  }

  /**
   * Returns the next states in `area`, and the work that they took. `old` has the present states
   * there, and `sources` must hold every alive cell within range of it.
   */
  step(area: Box, old: Piece | undefined, sources: Piece[]): { piece: Piece; work: number } {
    const { rule, taps, directions } = this;
    const kernels = loadKernels();
    const withinRange = grown(area, rule.range);
    const parts = sources.map(({ liveBox }) => overlap(liveBox, withinRange));
    const box = this.boxOfSums(area, parts);

    // The memory holds the taps, the sums and the rule's table. After them comes space for states,
    // which each source uses in turn, and then the area.
    const tapsAt = kernels.FREE.value;
    const sumsAt = tapsAt + 8 * taps.length;
    const ruleAt = sumsAt + 4 * (areaOf(box) + 4);
    const statesAt = ruleAt + rule.byCount.length;
    const maxStates = Math.max(areaOf(area), ...sources.map(({ states }) => states.length));
    const buffer = growToFit(kernels.memory, statesAt + maxStates);
    const bytes = new Uint8Array(buffer).fill(0, sumsAt, ruleAt);
    const words = new Int32Array(buffer);
    const offsetOf = ({ x, y }: Point) => 4 * (y * box.width + x);
    const sumAddressOf = (x: number, y: number) =>
      sumsAt + offsetOf({ x: x - box.x, y: y - box.y });
    taps.forEach((tap, at) => words.set([offsetOf(tap), tap.weight], tapsAt / 4 + 2 * at));
    bytes.set(rule.byCount, ruleAt);

    // Add the taps at both ends of every run of alive cells.
    let runEdges = 0;
    sources.forEach((source, at) => {
      const { x, y: top, width, height } = parts[at]!;
      const first = source.indexOf(x, top);
      bytes.set(source.states.subarray(first, first + height * source.box.width), statesAt);
      for (let row = 0; row < height; row++)
        runEdges += kernels.addRuns(
          statesAt + row * source.box.width,
          width,
          sumAddressOf(x, top + row),
          tapsAt,
          sumsAt,
        );
    });
    // Undo the differences, except for those along the rows.
    for (const step of directions)
      kernels.sumAlong(sumsAt, sumAddressOf(box.x, area.y + area.height), offsetOf(step));

    // Sum along the rows, which gives the counts, and apply the rule to the old states.
    const states = bytes.subarray(statesAt, statesAt + areaOf(area)).fill(0);
    if (old) copyOverlap(old.states, old.box, states, area);
    const { x, y, width, height } = area;
    const population = kernels.applyRule(
      sumAddressOf(box.x, y),
      4 * box.width,
      x - box.x,
      statesAt,
      width,
      height,
      ruleAt,
      rule.states - 1,
    );

    const [left, right, top, bottom] = words.subarray(kernels.BOUNDS.value / 4);
    const piece = new Piece(area, states.slice());
    piece.population = population;
    piece.liveBox = boxBetween(x + left!, y + top!, x + right!, y + bottom!);
    const work =
      WORK_PER_PIECE + WORK_PER_CELL * areaOf(box) + WORK_PER_TAP * runEdges * taps.length;
    return { piece, work };
  }

  /** A box that holds the area, and every tap of the cells in `parts`. */
  private boxOfSums(area: Box, parts: Box[]): Box {
    return parts.reduce((all, part) => union(all, grown(part, this.rule.range + OVERHANG)), area);
  }
}

/** Takes a neighbourhood's differences along the rows, and then in each of `directions`. */
function findTaps({ neighbourhood, range }: RangeRule, directions: Point[]): Tap[] {
  const reach = range + OVERHANG;
  const side = 2 * reach + 1;
  const shape = new Int32Array(side * side);
  // A cell counts for those whose neighbour it is, so the shape is turned half round.
  forEachNeighbour(NEIGHBOURHOODS[neighbourhood]!, range, (x, y) => {
    shape[(reach - y) * side + reach - x] = 1;
  });
  for (const step of [1, ...directions.map(({ x, y }) => y * side + x)])
    for (let at = shape.length - 1; at >= step; at--) shape[at]! -= shape[at - step]!;
  const taps: Tap[] = [];
  shape.forEach((weight, at) => {
    if (weight !== 0)
      taps.push({ x: (at % side) - reach, y: Math.floor(at / side) - reach, weight });
  });
  return taps;
}
