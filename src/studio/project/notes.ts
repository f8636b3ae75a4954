// Makes notes, and moves them in the picture and in time.
import type { FilmInfo } from "../../app/viewer/types.js";
import type { Corners, Offset } from "../../core/geometry.js";
import { cornersOfNote, type Note } from "../../plan/model/note.js";
import { FADE_SECONDS } from "../../render/notes/schedule.js";
import { shifted } from "./geometry.js";
import { frameAtTime, isTimedInSeconds, lastFrameOf, repeatsTicks, roundSeconds } from "./time.js";

const CAPTION_SECONDS = 3;

export type NoteKind = "caption" | "label" | "arrow" | "outline" | "tint";

/** Which of a note's two cells a drag moves: an arrow's tail or tip, or a corner of a box. */
export type Grip = 0 | 1 | "both";

export function kindOfNote({ at, to, box, part }: Note): NoteKind {
  if (at) return to ? "arrow" : "label";
  if (box) return "outline";
  return part ? "tint" : "caption";
}

export function createNote(kind: NoteKind, [from, to]: Corners): Note {
  const notes: Record<NoteKind, Note> = {
    caption: { text: "Caption" },
    label: { at: to, text: "Label" },
    arrow: { at: from, to },
    outline: { box: [from, to] },
    tint: { part: [from, to] },
  };
  return notes[kind];
}

export function moveCorners([a, b]: Corners, grip: Grip, by: Offset): Corners {
  return [grip === 1 ? a : shifted(a, by), grip === 0 ? b : shifted(b, by)];
}

export function moveNote(note: Note, grip: Grip, by: Offset): Note {
  const { text: _, ...places } = createNote(
    kindOfNote(note),
    moveCorners(cornersOfNote(note)!, grip, by),
  );
  return { ...note, ...places };
}

/**
 * Gives the frames of a note that is made at this one. Made at the film's start or in a loop, it
 * lasts throughout. Otherwise it begins just early enough to have faded in.
 */
export function framesOfNewNote(kind: NoteKind, film: FilmInfo, frame: number): [number, number] {
  if (frame === 0 || film.options.seamless) return [0, lastFrameOf(film)];
  const now = film.times[frame]!;
  const end = kind === "caption" ? now + CAPTION_SECONDS : Infinity;
  return [frameAtTime(film, now - FADE_SECONDS), frameAtTime(film, end)];
}

/** Makes a note show from one frame to another. */
export function retimeNote(note: Note, film: FilmInfo, first: number, last: number): Note {
  const { ticks, times } = film;
  const untimed = { ...note, ticks: undefined, time: undefined };
  const runsToEnd = last === lastFrameOf(film);
  if (first === 0 && runsToEnd) return untimed;
  if (note.time || isTimedInSeconds(film) || repeatsTicks(film)) {
    const end = runsToEnd ? Infinity : roundSeconds(times[last + 1]!);
    return { ...untimed, time: [roundSeconds(times[first]!), end] };
  }
  return { ...untimed, ticks: [ticks[first]!, runsToEnd ? Infinity : ticks[last]!] };
}
