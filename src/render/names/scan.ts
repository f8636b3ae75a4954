// Goes through a film once, without drawing it, and notes all that the choice of its labels needs.
import { boundsOf, cellsOf } from "../../analysis/objects/object.js";
import { type Box, isInside, vectorBetween } from "../../core/geometry.js";
import { centreOf } from "../../plan/camera/views.js";
import { driftAt } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import { frameStartOf, type Plan } from "../../plan/model/plan.js";
import { frameCount, generationAt } from "../../plan/model/span.js";
import { trackObjectsInView } from "../../plan/simulation/objects.js";
import type { ViewFinder } from "../cells/view-finder.js";
import type { Projection } from "../film/projection.js";
import { NAME_MARGIN } from "../notes/placement.js";
import { Obstacles } from "./obstacles.js";
import { type Track, TrackBuilder } from "./tracks.js";

/** A label that came and went in less time than this would flicker. */
const MIN_SECONDS = 0.8;
/**
 * An object that forms as the film ends gets a label if it is there this many generations later.
 */
const AFTER_END = 16;
/** The side of an obstacle's square, in ems. */
const SQUARE_SIDE = 0.2;

/** A panel as it will be drawn. */
export interface NamedPanel {
  plan: Plan;
  /** Its cells' box, from (0, 0). */
  picture: Box;
  viewAt: ViewFinder;
  /** The names' font size, in pixels. */
  em: number;
  /** Whether its frames will be seen one after another, as a contact sheet's are not. */
  isTimed: boolean;
  /** Gives the boxes of the other texts in a frame: the user's notes, and the rulers' numbers. */
  listTexts: (frame: number, population: number) => Box[];
}

export interface Scan {
  /** Each frame's projection. */
  views: Projection[];
  /** The tracks that last long enough for a label, and in a loop the parts of such tracks. */
  tracks: Track[];
  /** Active cells and other texts, which a label never covers. */
  action: Obstacles;
  /** The objects' cells, which it covers as little as it can. */
  objects: Obstacles;
  /** Whether a label may show for just these frames. In a loop they may count on past the last. */
  isLongEnough: (first: number, last: number) => boolean;
}

export async function scanFilm(panel: NamedPanel, context: PlanContext): Promise<Scan> {
  const { plan, picture, viewAt, em, isTimed } = panel;
  const { span, loop, topology } = plan;
  const count = frameCount(span);
  const secondsOf = (first: number, last: number) =>
    last < count
      ? frameStartOf(plan, last + 1) - frameStartOf(plan, first)
      : (last + 1 - first) * plan.timing.secondsPerFrame;
  const isLongEnough = (first: number, last: number) =>
    !isTimed || last + 1 - first >= count || secondsOf(first, last) >= MIN_SECONDS - 1e-9;
  const isSteady = ({ first, last, sightings }: Track) => 2 * sightings > last + 1 - first;
  const isLasting = (track: Track) =>
    isSteady(track) &&
    (isLongEnough(track.first, track.last) ||
      (track.outlastsFilm && track.last === count - 1) ||
      (loop !== undefined && (track.first === 0 || track.last === count - 1)));

  const censusAt = trackObjectsInView(plan, "--names", context);
  const builder = new TrackBuilder(isTimed ? secondsOf : () => Infinity, isLasting);
  const action = new Obstacles(picture, SQUARE_SIDE * em, 0, count);
  // An object keeps room for an outline, which it may be given after its neighbours' labels.
  const objects = new Obstacles(picture, SQUARE_SIDE * em, NAME_MARGIN * em, count);
  const views: Projection[] = [];
  for (let frame = 0; frame < count; frame++) {
    const generation = generationAt(span, frame);
    const view = viewAt(frame).projection;
    const census = await censusAt(generation);
    let population = 0;
    for (const cluster of census.active) {
      action.addCells(frame, cluster, view, topology);
      population += cluster.cells.length;
    }
    const inView = census.objects.filter((object) => {
      const placed = cellsOf(object, generation);
      objects.addCells(frame, placed, view, topology);
      population += placed.cells.length;
      const { x, y } = view.toPixel(centreOf(boundsOf(placed)));
      return isInside(picture, x, y);
    });
    for (const box of panel.listTexts(frame, population)) action.add(frame, box);
    builder.addFrame(frame, generation, inView);
    views.push(view);
  }

  if (loop) {
    const [start, end] = [span.first, span.first + loop.length];
    const travelAt = (generation: number) =>
      loop.drift ? driftAt(loop.drift, generation).cells : { x: 0, y: 0 };
    builder.joinEnds(count - 1, start, end, vectorBetween(travelAt(start), travelAt(end)));
  } else if (count > 1) {
    const generation = generationAt(span, count - 1) + AFTER_END;
    builder.noteSurvivors(generation, (await censusAt(generation)).objects);
  }
  const tracks = builder.list().filter(isLasting);
  return { views, tracks, action, objects, isLongEnough };
}
