import { emptyGrid, type Grid } from "../core/raster.js";
import type { Box } from "../core/geometry.js";
import type { BoardTick } from "../plan/simulation.js";
import { ALIVE, DEAD } from "./palette.js";

/** How many ticks a cell takes to fade: its dying states, then its trail. */
export function fadeSteps(states: number, trail: number): number {
  return states - 2 + trail;
}

/** Turns states into colour indices. It must see every tick that can leave a trail. */
export class Shading {
  private readonly tiles: Grid;
  /** Ticks of afterglow that each cell has left. */
  private glow: Uint16Array;
  private window: Box;
  private tick = 0;

  constructor(
    board: Box,
    private readonly trail: number,
    private readonly fades: number[],
  ) {
    this.window = board;
    this.tiles = emptyGrid(fades.length > 0 ? board : { width: 0, height: 0 });
    this.glow = new Uint16Array(trail > 0 ? board.width * board.height : 0);
  }

  /** The returned grid is refilled by the next call. */
  tilesOf({ tick, grid, window }: BoardTick): Grid {
    const { fades, trail } = this;
    if (fades.length === 0) return grid;
    if (tick !== this.tick + 1) this.glow.fill(0);
    else if (trail > 0) this.follow(window);
    [this.tick, this.window] = [tick, window];

    const { glow } = this;
    const [states, tiles] = [grid.cells, this.tiles.cells];
    for (let at = 0; at < states.length; at++) {
      const state = states[at]!;
      if (state !== 0) {
        tiles[at] = state === 1 ? ALIVE : fades[state - 2]!;
        if (trail > 0) glow[at] = trail;
      } else tiles[at] = trail > 0 && glow[at]! > 0 ? fades[fades.length - glow[at]!--]! : DEAD;
    }
    return this.tiles;
  }

  /** The afterglow stays where it is in the world while a camera moves on. */
  private follow({ x, y, width, height }: Box): void {
    const [dx, dy] = [x - this.window.x, y - this.window.y];
    if (dx === 0 && dy === 0) return;
    const shifted = new Uint16Array(this.glow.length);
    for (let row = Math.max(0, -dy); row < Math.min(height, height - dy); row++) {
      const start = (row + dy) * width;
      const kept = this.glow.subarray(start + Math.max(0, dx), start + Math.min(width, width + dx));
      shifted.set(kept, row * width + Math.max(0, -dx));
    }
    this.glow = shifted;
  }
}
