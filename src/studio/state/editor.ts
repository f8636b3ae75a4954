// What the user is doing: the tool in hand, what is selected, and where they are looking. None of
// it is part of the film, or of undo.
import { signal } from "@preact/signals";
import type { View } from "../../app/viewer/types.js";
import type { Offset } from "../../core/geometry.js";
import type { NoteKind } from "../project/notes.js";
import type { ListKey } from "../project/project.js";
import type { Failure } from "./worker-client.js";

export type Tool = "move" | Exclude<NoteKind, "caption"> | "crop";

/** A shot, a note or an added pattern. */
export interface Item {
  list: ListKey;
  index: number;
}

export const tool = signal<Tool>("move");
export const selection = signal<Item | undefined>();
export const panelTab = signal<"Style" | "Direct">("Style");
/** The note whose text is to get the keyboard, because it has just been made. */
export const noteToWrite = signal<number | undefined>();
/** Whether the dialog of patterns is open, and what for. */
export const chooser = signal<"open" | "add" | undefined>();
/** Why the last thing that the user did or brought was refused. */
export const refusal = signal<Failure | undefined>();

/** The frame to show. Its tick finds it again when the film has changed. */
export const playhead = signal({ frame: 0, tick: 1 });
export const isPlaying = signal(false);
/** It is present while the user has panned or zoomed away from the film's camera. */
export const freeView = signal<View | undefined>();
/** The cell under the pointer, and how many cells from it still count as pointed at. */
export const pointedAt = signal<{ cell: Offset; reach: number } | undefined>();

export function isSelected({ list, index }: Item): boolean {
  return selection.value?.list === list && selection.value.index === index;
}

export function select(item: Item | undefined): void {
  selection.value = item;
  if (item) panelTab.value = "Direct";
}

export function openChooser(purpose: "open" | "add"): void {
  refusal.value = undefined;
  chooser.value = purpose;
}
