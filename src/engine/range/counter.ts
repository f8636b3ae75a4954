// Steps a box of cells under Larger than Life, at a cost that does not grow with the neighbourhood's area.
//
// A live cell adds 1 to a whole neighbourhood's shape of counts. Take that shape's differences along
// each of its edges, and only a few numbers at its corners are left: its taps. So a run of live cells
// adds the taps at its start and takes them off at its end, and running sums then undo the differences.
// A square has 4 taps and a diamond some tens, at any range. A circle's grow in step with the range.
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
  bufferWithRoom,
  type Global,
  growingMemory,
  instanceOf,
  type Memory,
} from "../../wasm/instance.js";
import { Piece } from "./piece.js";

/** See wasm/assembly/range.ts. */
interface Loops extends Record<"REPORT" | "FREE", Global> {
  memory: Memory;
  addRuns(states: number, width: number, sums: number, taps: number, tapsEnd: number): number;
  sumAlong(sums: number, end: number, step: number): void;
  settle(
    ...given: [
      sums: number,
      stride: number,
      left: number,
      states: number,
      width: number,
      height: number,
      byCount: number,
      oldest: number,
    ]
  ): number;
}

/** How far the differences can put a tap beyond the range. */
const OVERHANG = 4;
const DOWN = { x: 0, y: 1 };
/** In the units of `World.work`. */
const [WORK_PER_PIECE, WORK_PER_CELL, WORK_PER_TAP] = [300, 1 / 4, 1 / 8];

let loops: Loops | undefined;
/** A search starts thousands of worlds under one rule. */
const made = new WeakMap<RangeRule, Counter>();

export function counterOf(rule: RangeRule): Counter {
  if (!made.has(rule)) made.set(rule, new Counter(rule));
  return made.get(rule)!;
}

export class Counter {
  /** The differences to undo, besides two along the rows. */
  private readonly grain: Point[];
  private readonly taps: (Point & { weight: number })[] = [];

  constructor(private readonly rule: RangeRule) {
    const neighbourhood = NEIGHBOURHOODS[rule.neighbourhood]!;
    this.grain = [DOWN, ...(neighbourhood.directions ?? []).map(([x, y]) => ({ x, y }))];
    const reach = rule.range + OVERHANG;
    const side = 2 * reach + 1;
    const shape = new Int32Array(side * side);
    // A cell counts for those whose neighbour it is, which lie the opposite way.
    forEachNeighbour(
      neighbourhood,
      rule.range,
      (x, y) => (shape[(reach - y) * side + reach - x] = 1),
    );
    for (const step of [1, ...this.grain.map(({ x, y }) => y * side + x)])
      for (let at = shape.length - 1; at >= step; at--) shape[at]! -= shape[at - step]!;
    shape.forEach((weight, at) => {
      if (weight !== 0)
        this.taps.push({ x: (at % side) - reach, y: Math.floor(at / side) - reach, weight });
    });
  }

  /** The next states in `area`. `old` has the present ones there, and `sources` all within range. */
  step(area: Box, old: Piece | undefined, sources: Piece[]): { piece: Piece; work: number } {
    const { rule, taps, grain } = this;
    const wasm = (loops ??= instanceOf<Loops>(code, growingMemory()));
    const near = grown(area, rule.range);
    const parts = sources.map(({ live }) => overlap(live, near));
    const box = this.boxOfSums(area, parts);
    // The memory has the taps, the sums, the rule, and then a source's states or the area's.
    const tapsAt = wasm.FREE.value;
    const sumsAt = tapsAt + 8 * taps.length;
    const ruleAt = sumsAt + 4 * (areaOf(box) + 4);
    const statesAt = ruleAt + rule.byCount.length;
    const maxStates = Math.max(areaOf(area), ...sources.map(({ states }) => states.length));
    const buffer = bufferWithRoom(wasm.memory, statesAt + maxStates);
    const bytes = new Uint8Array(buffer).fill(0, sumsAt, ruleAt);
    const words = new Int32Array(buffer);
    const offsetOf = ({ x, y }: Point) => 4 * (y * box.width + x);
    const sumOf = (x: number, y: number) => sumsAt + offsetOf({ x: x - box.x, y: y - box.y });
    taps.forEach((tap, at) => words.set([offsetOf(tap), tap.weight], tapsAt / 4 + 2 * at));
    bytes.set(rule.byCount, ruleAt);

    let ends = 0;
    sources.forEach((source, at) => {
      const { x, y: top, width, height } = parts[at]!;
      const first = source.indexOf(x, top);
      bytes.set(source.states.subarray(first, first + height * source.box.width), statesAt);
      for (let row = 0; row < height; row++)
        ends += wasm.addRuns(
          statesAt + row * source.box.width,
          width,
          sumOf(x, top + row),
          tapsAt,
          sumsAt,
        );
    });
    for (const step of grain)
      wasm.sumAlong(sumsAt, sumOf(box.x, area.y + area.height), offsetOf(step));

    const states = bytes.subarray(statesAt, statesAt + areaOf(area)).fill(0);
    if (old) copyOverlap(old.states, old.box, states, area);
    const { x, y, width, height } = area;
    const population = wasm.settle(
      sumOf(box.x, y),
      4 * box.width,
      x - box.x,
      statesAt,
      width,
      height,
      ruleAt,
      rule.states - 1,
    );
    const [left, right, top, bottom] = words.subarray(wasm.REPORT.value / 4);
    const piece = new Piece(area, states.slice());
    piece.population = population;
    piece.live = boxBetween(x + left!, y + top!, x + right!, y + bottom!);
    return {
      piece,
      work: WORK_PER_PIECE + WORK_PER_CELL * areaOf(box) + WORK_PER_TAP * ends * taps.length,
    };
  }

  /** It holds the area, and every tap of the cells in `parts`. */
  private boxOfSums(area: Box, parts: Box[]): Box {
    return parts.reduce((all, part) => union(all, grown(part, this.rule.range + OVERHANG)), area);
  }
}
