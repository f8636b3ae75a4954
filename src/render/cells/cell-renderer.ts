// Draws one run's cells in any of its frames. Films and the terminal's preview both use this.
// A board that has room for a tile per cell is drawn here. All else is drawn by pixel-renderer.ts.
import type { Box } from "../../core/geometry.js";
import { countNonZero } from "../../core/raster.js";
import { type BoardCamera, viewAt } from "../../plan/model/camera.js";
import type { FramePlan } from "../../plan/model/plan.js";
import type { Simulation } from "../../plan/simulation/simulation.js";
import type { CellColours } from "../colours/palette.js";
import type { CellLayer, TileLayer } from "../film/film.js";
import { Projection } from "../film/projection.js";
import { CellColourer } from "./cell-colourer.js";
import type { ObjectShades } from "./object-shades.js";

export interface CellRenderer {
  /** Frames may be asked for in any order. What it gives is valid until the next call. */
  render(frame: FramePlan): Promise<RenderedCells>;
}

export interface RenderedCells {
  layer: CellLayer;
  projection: Projection;
  /**
   * Counts the live cells for a label: those on the board, or with a free camera the whole world's.
   */
  population: () => number | bigint;
  /** Whether any live cell is in view. */
  hasCells: () => boolean;
}

export class TileRenderer implements CellRenderer {
  private readonly colourer: CellColourer;

  constructor(
    simulation: Simulation,
    private readonly camera: BoardCamera,
    private readonly box: Box,
    private readonly tile: Pick<TileLayer, "tileSide" | "line">,
    colours: CellColours,
    objects: ObjectShades | undefined,
  ) {
    this.colourer = new CellColourer(simulation, colours, objects);
  }

  async render({ generation, view }: FramePlan): Promise<RenderedCells> {
    const { colourer, camera, box } = this;
    const { tileSide, line } = this.tile;
    if (generation < colourer.generation) colourer.forget();
    const { states, colours } = await colourer.colourAt(
      generation,
      (each) => viewAt(camera, each).box,
    );
    const scroll = {
      x: Math.floor(view.scroll.x * tileSide),
      y: Math.floor(view.scroll.y * tileSide),
    };
    const corner = { x: view.box.x + scroll.x / tileSide, y: view.box.y + scroll.y / tileSide };
    const population = () => countNonZero(states);
    return {
      layer: { kind: "tiles", box, tiles: colours, tileSide, line, scroll },
      projection: new Projection(corner, tileSide, false),
      population,
      hasCells: () => population() > 0,
    };
  }
}
