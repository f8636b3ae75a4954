// Remembers where a film's picture has live cells, so that labels can be kept off them. It goes by
// squares of a few pixels, and in a long film by several frames at once, which bounds its memory.
import { forEachOnGrid, type PlacedCells } from "../../analysis/objects/object.js";
import { CellsBuilder } from "../../cells/builder.js";
import { bitCount } from "../../core/arithmetic.js";
import {
  areaOf,
  type Box,
  boxBetween,
  overlap,
  roundedOut,
  type Size,
} from "../../core/geometry.js";
import type { Topology } from "../../rules/topology.js";
import type { Projection } from "../film/projection.js";

const MAX_MAPS = 1000;
/** A row is read this many squares at a time. */
const CHUNK = 30;

export class Obstacles {
  /** Each is a bitmap of the squares that are taken. */
  private readonly maps: (CellsBuilder | undefined)[] = [];
  private readonly framesPerMap: number;
  private readonly picture: Box;
  /** A label that stands still asks the same of all the frames that share a map. */
  private last: { map: CellsBuilder; pixels: Box; share: number } | undefined;

  /** `side` is that of a square, and `margin` is kept free around each cell. Both are in pixels. */
  constructor(
    picture: Size,
    private readonly side: number,
    private readonly margin: number,
    frames: number,
  ) {
    this.framesPerMap = Math.ceil(frames / MAX_MAPS);
    this.picture = this.toSquares({ x: 0, y: 0, ...picture });
  }

  addCells(frame: number, placed: PlacedCells, view: Projection, topology: Topology): void {
    const side = view.scale + 2 * this.margin;
    forEachOnGrid(placed, topology, (cell) => {
      const { x, y } = view.toPixel({ x: cell.x + 0.5, y: cell.y + 0.5 });
      this.add(frame, { x: x - side / 2, y: y - side / 2, width: side, height: side });
    });
  }

  add(frame: number, pixels: Box): void {
    const { x, y, width, height } = overlap(this.toSquares(pixels), this.picture);
    const map = (this.maps[Math.floor(frame / this.framesPerMap)] ??= new CellsBuilder(2));
    for (let row = y; row < y + height; row++) map.add(x, row, width, 1);
  }

  /** Gives the share of a box that is taken, from 0 to 1. */
  shareIn(frame: number, pixels: Box): number {
    const map = this.maps[Math.floor(frame / this.framesPerMap)];
    if (!map) return 0;
    if (this.last?.map !== map || this.last.pixels !== pixels)
      this.last = { map, pixels, share: this.measure(map, this.toSquares(pixels)) };
    return this.last.share;
  }

  private measure(map: CellsBuilder, squares: Box): number {
    const right = squares.x + squares.width;
    let count = 0;
    for (let x = squares.x; x < right; x += CHUNK) {
      const mask = (1 << Math.min(CHUNK, right - x)) - 1;
      for (let y = squares.y; y < squares.y + squares.height; y++)
        count += bitCount(map.readRow(x, y, mask, false));
    }
    return count / areaOf(squares);
  }

  private toSquares({ x, y, width, height }: Box): Box {
    const { side } = this;
    return roundedOut(boxBetween(x / side, y / side, (x + width) / side, (y + height) / side));
  }
}
