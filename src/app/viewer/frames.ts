// Draws any frame of a film as RGBA, and describes it in the pattern's own coordinates.
import { toOffset } from "../../cells/pattern.js";
import { added, moved, type Point } from "../../core/geometry.js";
import { driftAt } from "../../plan/model/camera.js";
import { travelOf } from "../../plan/model/note.js";
import type { Plan } from "../../plan/model/plan.js";
import { timeAt } from "../../plan/model/span.js";
import { summariseView } from "../../render/cells/view-finder.js";
import { listRgbaWords } from "../../render/colours/palette.js";
import type { AnyFilm, PanelView, RgbaFrame } from "../../render/film/film.js";
import { Painter } from "../../render/film/paint.js";
import type { Frame, RowAndColumn, View } from "./types.js";

export type FrameReader = (index: number) => Promise<Frame>;

export function createFrameReader(film: AnyFilm, plan: Plan): FrameReader {
  const paint = createRgbaPainter(film);
  return async (index) => {
    const { rgba, panels } = await paint(index);
    const pixels = new Uint8ClampedArray(rgba.buffer as ArrayBuffer);
    return { rgba: pixels, ...describePanel(panels[0]!, plan, timeAt(plan.span, index)) };
  };
}

/** Each frame gets memory of its own, which the caller may keep or send to another thread. */
function createRgbaPainter(film: AnyFilm): (index: number) => Promise<RgbaFrame> {
  if (film.isTrueColour) {
    return async (index) => {
      const frame = await film.frameAt(index);
      return { ...frame, rgba: frame.rgba.slice() };
    };
  }
  const painter = new Painter(film);
  const words = listRgbaWords(film.palette);
  return async (index) => {
    const frame = await film.frameAt(index);
    const indices = painter.paint(frame);
    const pixels = new Uint32Array(indices.length);
    for (let at = 0; at < indices.length; at++) pixels[at] = words[indices[at]!]!;
    return { ...frame, rgba: new Uint8Array(pixels.buffer) };
  };
}

function describePanel(panel: PanelView, plan: Plan, time: number): Omit<Frame, "rgba"> {
  const { generation, box, projection } = panel;
  const middle = projection.toWorld({ x: box.width / 2, y: box.height / 2 });
  const { r, c } = toOffset(plan.pattern, added(middle, { x: -0.5, y: -0.5 }));
  const population = panel.population();
  return {
    tick: generation + 1,
    population: population <= Number.MAX_SAFE_INTEGER ? Number(population) : population,
    box,
    view: { at: [r, c], width: box.width / projection.scale },
    shot: findShot(panel, plan, time),
    drift: toRowsAndColumns(travelOf({}, plan.loop?.drift, time).exact),
    notes: panel
      .locateNotes()
      .filter(({ number }) => number <= (plan.notes?.length ?? 0))
      .map(({ number, travel, text }) => ({
        index: number - 1,
        travel: toRowsAndColumns(travel),
        text: text && moved(text, box),
      })),
  };
}

/** In a loop that follows a spaceship, a shot gives the view before it has moved along. */
function findShot({ box, projection }: PanelView, plan: Plan, time: number): View {
  const drift = plan.loop?.drift && driftAt(plan.loop.drift, time);
  return summariseView(plan, box, {
    projection: drift ? projection.movedBy(added(drift.cells, drift.fraction)) : projection,
    width: Math.max(1, Math.round(box.width / projection.scale)),
  });
}

function toRowsAndColumns({ x, y }: Point): RowAndColumn {
  return [0 - y, x];
}
