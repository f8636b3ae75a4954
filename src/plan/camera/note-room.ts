// Widens what a board or a camera is to show, so that the notes are in the picture too. Boxes here
// are in drawn coordinates.
//
// Text keeps its size in pixels, so the wider the view, the more cells it covers. A few rounds of
// measuring and widening come close enough, since text that still sticks out is moved in when drawn.
import type { Pattern } from "../../cells/pattern.js";
import {
  type Box,
  gapBetween,
  longerSideOf,
  moved,
  type Point,
  union,
} from "../../core/geometry.js";
import type { Drift } from "../model/camera.js";
import { cellsOfNote, generationsOf, isCaption, type Note, travelOf } from "../model/note.js";
import type { NoteOptions } from "../model/options.js";
import type { Run } from "../model/plan.js";
import { generationAt, lastGenerationOf, type Span } from "../model/span.js";
import { drawnBox, drawnPoint } from "./drawn.js";
import { minViewWidth } from "./views.js";

const ROUNDS = 3;
/** Under a camera that follows, the room is worked out for at most this many of the frames. */
const MAX_SAMPLES = 50;
/** That camera gives up a note that has fallen this many cells further from the action. */
const MAX_EXTRA_DISTANCE = 3;

interface PlacedNote {
  note: Note;
  /** How far it has travelled, in the world. */
  travel: Point;
}

/** Makes room for each note that shows in the span, where it first shows. */
export function withRoomForNotes(
  box: Box,
  { pattern, span }: { pattern: Pattern; span: Span },
  notes: NoteOptions | undefined,
): Box {
  if (!notes) return box;
  const placed = notes.list.flatMap((note) => {
    const [from, to] = generationsOf(note);
    if (to < span.first || from > lastGenerationOf(span)) return [];
    return { note, travel: travelOf(note, undefined, Math.max(from, span.first)).exact };
  });
  return widen(box, placed, pattern, notes);
}

/** The same for a loop. If it drifts, the boxes are as they lie at the drift's origin. */
export function withRoomInLoop(
  box: Box,
  pattern: Pattern,
  drift: Drift | undefined,
  notes: NoteOptions | undefined,
): Box {
  if (!notes) return box;
  const placed = notes.list.map((note) => {
    const [from] = generationsOf(note);
    const origin = drift?.origin ?? from;
    return { note, travel: travelOf(note, drift, origin, origin - from).exact };
  });
  return widen(box, placed, pattern, notes);
}

/**
 * Widens the action of each frame, for a camera that follows it. A note is kept in view until the
 * action leaves it behind, or it leaves the action, as a label on an escaping glider does.
 */
export function withRoomInEachFrame(
  actions: Box[],
  { pattern, span, timing }: Run,
  notes: NoteOptions | undefined,
): Box[] {
  if (!notes) return actions;
  const firstDistances = new Map<Note, number>();
  const stride = Math.ceil(actions.length / MAX_SAMPLES);
  let room: Box | undefined;
  let sampled = actions[0]!;
  return actions.map((action, frame) => {
    if (frame % stride === 0) {
      const generation = generationAt(span, frame);
      const endsAt = timing.holdFirst + (frame + 1) * timing.secondsPerFrame;
      const startsAt = frame > 0 ? endsAt - timing.secondsPerFrame : 0;
      const placed = notes.list.flatMap((note) => {
        const [from, to] = generationsOf(note);
        const [start, end] = note.time ?? [0, Infinity];
        const isLastFrames = frame + stride >= actions.length;
        const isShown =
          generation >= from &&
          generation <= to &&
          end > startsAt &&
          (start < endsAt || isLastFrames);
        if (!isShown || isCaption(note)) return [];
        const each = { note, travel: travelOf(note, undefined, generation).exact };
        const distance = gapBetween(action, drawnCellsOf(each, pattern));
        if (!firstDistances.has(note)) firstDistances.set(note, distance);
        return distance <= firstDistances.get(note)! + MAX_EXTRA_DISTANCE ? each : [];
      });
      sampled = action;
      room = placed.length > 0 ? widen(action, placed, pattern, notes) : undefined;
    }
    // Until the next sample the room goes along with the action, which may be a fast ship.
    const centreShift = {
      x: action.x - sampled.x + (action.width - sampled.width) / 2,
      y: action.y - sampled.y + (action.height - sampled.height) / 2,
    };
    return union(action, room && moved(room, centreShift));
  });
}

function widen(box: Box, all: PlacedNote[], pattern: Pattern, { measure }: NoteOptions): Box {
  // A note that is meant for other views than this one gets no room.
  const width = Math.max(longerSideOf(box), minViewWidth(1));
  const placed = all.filter(({ note }) => {
    const [narrowest, widest] = note.widths ?? [0, Infinity];
    return !isCaption(note) && width >= narrowest && width <= widest;
  });
  let wide = placed.reduce((soFar, each) => union(soFar, drawnCellsOf(each, pattern)), box);
  for (let round = 0; round < ROUNDS; round++) {
    const view = wide;
    for (const { note, travel } of placed)
      wide = union(wide, moved(measure(note, pattern, view), drawnPoint(pattern.rule, travel)));
  }
  return wide;
}

function drawnCellsOf({ note, travel }: PlacedNote, pattern: Pattern): Box {
  return drawnBox(pattern.rule, moved(cellsOfNote(note, pattern)!, travel));
}
