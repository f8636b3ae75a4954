// Lets a program look through a film in any order, as the studio does.
//
//   types.ts       what it is given
//   frames.ts      draws a frame as RGBA, and says where things are in it
//   explorer.ts    the same film from any other view
//   inspector.ts   what is at a cell
import { findArrivalFrames } from "../../plan/camera/keyframes.js";
import { frameStartOf, type Plan } from "../../plan/model/plan.js";
import { generationAt } from "../../plan/model/span.js";
import { checkFrameIndex } from "../../render/film/film.js";
import { NoteSchedule } from "../../render/notes/schedule.js";
import type { Context } from "../context.js";
import type { Settings } from "../options/settings.js";
import type { PlannedFilm } from "../pipeline.js";
import { Explorer } from "./explorer.js";
import { createFrameReader } from "./frames.js";
import { Inspector } from "./inspector.js";
import type { Film, FilmInfo } from "./types.js";

export function createViewer(
  planned: PlannedFilm,
  context: Context,
): Omit<Film, "options" | "choice" | "render"> {
  const { film, plans, settings } = planned;
  const plan = plans[0]!;
  const { pattern, span } = plan;
  const { count } = film;
  const readFrame = createFrameReader(film, plan);
  const explorer = new Explorer(planned);
  const inspector = new Inspector(plan, context);
  function generationOf(index: number): number {
    checkFrameIndex(index, count);
    return generationAt(span, index);
  }
  return {
    ...film.size,
    name: pattern.name,
    isHexagonal: Boolean(pattern.rule.isHexagonal),
    isBounded: plan.topology.kind === "bounded",
    viewBox: explorer.box,
    ticks: new Float64Array(count).map((_, index) => generationAt(span, index) + 1),
    times: new Float64Array(count + 1).map((_, index) => frameStartOf(plan, index)),
    covers: { from: span.first + 1, ticks: span.length },
    shotFrames: listShotFrames(plan, settings),
    noteFrames: listNoteFrames(plan),
    addedSizes: pattern.addedSizes ?? [],
    frameAt: (index, view) => (view ? explorer.frameAt(index, view) : readFrame(index)),
    stateAt: async (index, cell, search) => inspector.stateAt(generationOf(index), cell, search),
    objectAt: async (index, cell, search) => inspector.objectAt(generationOf(index), cell, search),
  };
}

function listShotFrames(plan: Plan, { shots = [], holdFirst = 0 }: Settings): number[] {
  // A shot's time leaves out the first hold, but notes may have turned some of that into frames.
  const delay = holdFirst - plan.timing.holdFirst;
  const delayed = shots.map((shot) => ({ ...shot, seconds: shot.seconds && shot.seconds + delay }));
  return findArrivalFrames(delayed, plan).map(Math.round);
}

/** This goes by the notes' ticks and times, and not by the widths of view that they show in. */
function listNoteFrames(plan: Plan): FilmInfo["noteFrames"] {
  const notes = (plan.notes ?? []).map((note) => ({ ...note, widths: undefined }));
  const { showings } = new NoteSchedule({ ...plan, notes }, () => 0, false, []);
  const frames: FilmInfo["noteFrames"] = notes.map(() => undefined);
  for (const { note, first, last } of showings) {
    const [earliest, latest] = frames[note.number - 1] ?? [first, last];
    frames[note.number - 1] = [Math.min(earliest, first), Math.max(latest, last)];
  }
  return frames;
}
