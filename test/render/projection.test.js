// A frame's projection, which says where each cell is drawn, held against the picture's pixels.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { joinChunks } from "../../src/core/bytes.ts";
import { OUTPUTS } from "../../src/encode/outputs.ts";
import { Simulation } from "../../src/plan/simulation/simulation.ts";
import { Painter } from "../../src/render/film/paint.ts";
import { Projection } from "../../src/render/film/projection.ts";
import { newContext } from "../support/context.js";
import { makeFilm } from "../support/films.js";
import { decodeGif } from "../support/pictures.js";

const GREEN = [34, 139, 34];
const middleOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

const FILMS = [
  ["stairs", { grid: "14x11", ticks: 4, size: 200 }],
  ["lwss", { seamless: true, size: 200, lines: false }],
  ["r-pentomino", { camera: "follow", from: 20, ticks: 4, size: "300x200" }],
  ["hex-flower", { camera: "whole", ticks: 4, size: 240 }],
  [["glider", "toad"], { grid: 12, ticks: 4, size: 360 }],
];

async function toGif(film) {
  return decodeGif(Buffer.from(await joinChunks(OUTPUTS.gif.encode(film, newContext()))));
}

function colourAt({ data }, width, box, { x, y }) {
  const at = 4 * (Math.floor(box.y + y) * width + Math.floor(box.x + x));
  return [...data.subarray(at, at + 3)];
}

/**
 * Calls `check` for each cell whose middle is well inside a panel, with its state and its pixel.
 */
async function forEachCell(film, check) {
  for (let index = 0; index < film.count; index++) {
    const { panels } = await film.frameAt(index);
    for (const [panel, { box, projection, generation }] of panels.entries()) {
      const world = await new Simulation(film.plans[panel], newContext()).worldAt(generation);
      const { x: left, y: top, width, height } = world.bounds();
      for (let y = top - 1; y <= top + height; y++) {
        for (let x = left - 1; x <= left + width; x++) {
          const pixel = projection.toPixel(middleOf({ x, y }));
          expect(pixel.x > 0 && pixel.x < box.width && pixel.y > 0 && pixel.y < box.height).toBe(
            true,
          );
          check({ index, box, pixel, isAlive: world.stateAt(x, y) === 1 });
        }
      }
    }
  }
}

describe("a frame's projection", () => {
  test.each([...FILMS, ["glider", { grid: "none", from: 4e12, seamless: true, size: 200 }]])(
    "puts each cell where it is drawn: %j with %j",
    async (pattern, options) => {
      const film = await makeFilm(pattern, options);
      const { frames, width } = await toGif(film);
      await forEachCell(film, ({ index, box, pixel, isAlive }) =>
        expect(colourAt(frames[index], width, box, pixel)).toEqual(
          isAlive ? GREEN : [255, 255, 255],
        ),
      );
    },
  );

  test.each(FILMS)("gives the cell that a pixel shows: %j with %j", async (pattern, options) => {
    const film = await makeFilm(pattern, Object.assign({ lines: false }, options));
    const frame = await film.frameAt(1);
    const pixels = new Painter(film).paint(frame);
    const [{ box, projection, generation }] = frame.panels;
    const world = await new Simulation(film.plans[0], newContext()).worldAt(generation);
    const counts = { right: 0, wrong: 0 };
    for (let y = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++) {
        const index = pixels[(box.y + y) * film.size.width + box.x + x];
        const cell = projection.cellAt(middleOf({ x, y }));
        // Any other colour is an antialiased edge.
        if (index <= 1) counts[index === world.stateAt(cell.x, cell.y) ? "right" : "wrong"]++;
      }
    }
    expect(counts.wrong).toBe(0);
    expect(counts.right).toBeGreaterThan(0.8 * box.width * box.height);
  });

  test("goes back to the same point and cell at any scale", () => {
    const place = fc.record({
      x: fc.integer({ min: -1e9, max: 1e9 }),
      y: fc.integer({ min: -1e9, max: 1e9 }),
    });
    const scale = fc.double({ min: 1e-6, max: 100, noNaN: true });
    fc.assert(
      fc.property(place, place, scale, fc.boolean(), (corner, cell, pixelsPerCell, isHexagonal) => {
        const projection = new Projection(corner, pixelsPerCell, isHexagonal);
        const pixel = projection.toPixel(middleOf(cell));
        expect(projection.toWorld(pixel).x).toBeCloseTo(cell.x + 0.5, 3);
        expect(projection.toWorld(pixel).y).toBeCloseTo(cell.y + 0.5, 3);
        expect(projection.cellAt(pixel)).toEqual({ x: cell.x + 0, y: cell.y + 0 });
      }),
    );
  });
});
