// What the tools do: they add, move and remove shots, notes and patterns.
import { batch } from "@preact/signals";
import type { Addition } from "../../app/options/additions.js";
import type { Settings } from "../../app/options/settings.js";
import { modulo } from "../../core/arithmetic.js";
import type { Corners, Offset } from "../../core/geometry.js";
import type { Note } from "../../plan/model/note.js";
import { shifted, cellOfPair } from "../project/geometry.js";
import * as notes from "../project/notes.js";
import * as shots from "../project/shots.js";
import { lastFrameOf } from "../project/time.js";
import { freeView, type Item, noteToWrite, playhead, select, type Tool, tool } from "./editor.js";
import { editOrRefuse, settings } from "./edits.js";
import { project, remark } from "./history.js";
import { pause, seek } from "./playback.js";
import { failure, film, picture, untilDrawn } from "./preview.js";

export function chooseTool(chosen: Tool): void {
  batch(() => {
    // The picture to crop is another one, in which the old view would mean nothing.
    if ((chosen === "crop") !== (tool.value === "crop")) freeView.value = undefined;
    tool.value = chosen;
  });
}

/** Selects an item, and moves the playhead to where it can be seen. */
export function goTo(item: Item): void {
  const { list, index } = item;
  const { shotFrames = [], noteFrames = [] } = film.value ?? {};
  const { frame } = playhead.value;
  const [first, last] = noteFrames[index] ?? [frame, frame];
  batch(() => {
    select(item);
    if (list === "shots") {
      freeView.value = undefined;
      seek(shotFrames[index] ?? frame);
    } else if (list === "add") seek(0);
    else if (frame < first || frame > last) seek((first + last) >> 1);
  });
}

export async function keepShot(): Promise<void> {
  pause();
  await untilDrawn();
  if (!picture.value || failure.value || tool.value === "crop") return;
  const { film: shown, index, shot } = picture.value;
  applyShotEdit(shots.keepShot(settings.value, shown, index, shot));
  await untilDrawn();
  if (shown.isBounded && !film.value?.isBounded)
    remark("With a shot, the cells run on past the board's edges. To keep the board, give a grid.");
}

export async function moveShot(index: number, toFrame: (frame: number) => number): Promise<void> {
  await untilDrawn();
  const from = film.value!.shotFrames[index]!;
  seek(toFrame(from));
  const { frame } = playhead.value;
  if (frame !== from) applyShotEdit(shots.moveShot(settings.value, film.value!, index, frame));
}

function applyShotEdit(edited: shots.ShotEdit): void {
  batch(() => {
    if (!editOrRefuse("shots", () => edited.settings)) return;
    freeView.value = undefined;
    select({ list: "shots", index: edited.index });
  });
}

/** `cells` are where the note is to be in the picture that is on show. */
export function addNote(kind: notes.NoteKind, cells: Corners): void {
  if (!picture.value) return;
  const { drift, film: shown, index } = picture.value;
  const back = { r: Math.round(-drift[0]), c: Math.round(-drift[1]) };
  const note = notes.createNote(kind, notes.moveCorners(cells, "both", back));
  const frames = notes.framesOfNewNote(kind, shown, index);
  const all = [...(settings.value.notes ?? []), notes.retimeNote(note, shown, ...frames)];
  batch(() => {
    chooseTool("move");
    if (!editOrRefuse("notes", (old) => ({ ...old, notes: all }))) return;
    select({ list: "notes", index: all.length - 1 });
    noteToWrite.value = all.length - 1;
  });
}

export function addCaption(): void {
  const nowhere = { r: 0, c: 0 };
  addNote("caption", [nowhere, nowhere]);
}

export async function retimeNote(
  index: number,
  toFrames: (frames: [first: number, last: number]) => [first: number, last: number],
): Promise<void> {
  await untilDrawn();
  const shown = film.value!;
  const [first, last] = toFrames(shown.noteFrames[index] ?? [0, lastFrameOf(shown)]);
  editNote(index, (note) => notes.retimeNote(note, shown, first, last));
}

/** Moves a note or an added pattern in the picture. `what` is for `change`. */
export function moveItem({ list, index }: Item, grip: notes.Grip, by: Offset, what?: string): void {
  if (list === "notes") editNote(index, (note) => notes.moveNote(note, grip, by), what);
  else editAddition(index, (old) => ({ ...old, at: shifted(old.at, by) }), what);
}

function editNote(index: number, apply: (note: Note) => Note, what?: string): void {
  const applyToList = (old: Settings) => old.notes!.with(index, apply(old.notes![index]!));
  editOrRefuse("notes", (old) => ({ ...old, notes: applyToList(old) }), what);
}

function editAddition(index: number, apply: (old: Addition) => Addition, what?: string): void {
  const applyToList = (old: Settings) => old.add!.with(index, apply(old.add![index]!));
  editOrRefuse("add", (old) => ({ ...old, add: applyToList(old) }), what);
}

/** A new pattern goes halfway from the middle of the view to its right edge, as if beside it. */
export function placeBeside(): Offset {
  const { at = [0, 0], width = 0 } = picture.value?.shot ?? {};
  return shifted(cellOfPair(at), { r: 0, c: Math.ceil(width / 4) });
}

/** Turns an added pattern clockwise, or with no index the main one. */
export function turn(index?: number): void {
  const angle = film.value?.isHexagonal ? 180 : 90;
  function turned<Turnable extends Pick<Addition, "rotate" | "flip">>(old: Turnable): Turnable {
    // The flip comes after the turn, and reverses it.
    const rotate = modulo((old.rotate ?? 0) + (old.flip ? -angle : angle), 360);
    return { ...old, rotate: rotate || undefined };
  }
  if (index !== undefined) return editAddition(index, turned);
  const { shots: oldShots, notes: oldNotes } = project.value.settings;
  if (editOrRefuse("rotate", turned) && (oldShots ?? oldNotes))
    remark("The pattern has turned, but its shots and notes stay where they were.");
}

export function crop(cells: Corners | undefined): void {
  batch(() => {
    editOrRefuse("crop", (old) => ({ ...old, crop: cells }));
    chooseTool("move");
  });
}

export async function remove({ list, index }: Item): Promise<void> {
  if (list === "shots") await untilDrawn();
  const shown = film.value;
  batch(() => {
    select(undefined);
    editOrRefuse(list, (old) =>
      list === "shots" && shown
        ? shots.removeShot(old, shown, index)
        : { ...old, [list]: old[list]?.toSpliced(index, 1) },
    );
  });
}
