// What the tools do: they add, move and remove shots, notes and patterns.
import { batch } from "@preact/signals";
import type { Addition } from "../../app/options/additions.js";
import type { Settings } from "../../app/options/settings.js";
import type { Corners, Offset } from "../../core/geometry.js";
import type { Note } from "../../plan/model/note.js";
import { shifted, toOffset } from "../project/geometry.js";
import * as notes from "../project/notes.js";
import * as shots from "../project/shots.js";
import { frameAtTick } from "../project/time.js";
import { freeView, type Item, noteToWrite, playhead, select, type Tool, tool } from "./editor.js";
import { editOrRefuse, settings } from "./edits.js";
import { seek } from "./playback.js";
import { film, picture, untilDrawn } from "./preview.js";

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
  seek(playhead.value.frame);
  await untilDrawn();
  if (!picture.value || tool.value === "crop") return;
  const { film: shown, index, shot } = picture.value;
  editShots((old) => shots.keepShot(old, shown, index, shot));
}

export async function moveShot(index: number, toFrame: (frame: number) => number): Promise<void> {
  await untilDrawn();
  const from = film.value!.shotFrames[index]!;
  seek(toFrame(from));
  const { frame } = playhead.value;
  if (frame !== from) editShots((old) => shots.moveShot(old, film.value!, index, frame));
}

function editShots(apply: (settings: Settings) => shots.ShotEdit): void {
  const edited = apply(settings.value);
  batch(() => {
    if (!editOrRefuse("shots", () => edited.settings)) return;
    freeView.value = undefined;
    select({ list: "shots", index: edited.index });
  });
}

/** `cells` are where the note is to be in the picture that is on show. */
export function addNote(kind: notes.NoteKind, cells: Corners): void {
  const [r, c] = picture.value?.drift ?? [0, 0];
  const atStart = notes.moveCorners(cells, "both", { r: Math.round(-r), c: Math.round(-c) });
  const all = [...(settings.value.notes ?? []), notes.createNote(kind, atStart)];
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
  const [first, last] = toFrames(shown.noteFrames[index] ?? [0, frameAtTick(shown, Infinity)]);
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
  return shifted(toOffset(at), { r: 0, c: Math.ceil(width / 4) });
}

/** Turns an added pattern a quarter clockwise, or with no index the main one. */
export function turn(index?: number): void {
  function turned<Turnable extends Pick<Addition, "rotate" | "flip">>(old: Turnable): Turnable {
    // The flip comes after the turn, and reverses it.
    return { ...old, rotate: ((old.rotate ?? 0) + (old.flip ? 270 : 90)) % 360 || undefined };
  }
  if (index === undefined) editOrRefuse("rotate", turned);
  else editAddition(index, turned);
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
