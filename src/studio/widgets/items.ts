// How a shot, a note or an added pattern is named, wherever the page shows one.
import type { Settings } from "../../app/options/settings.js";
import { capitalise } from "../../core/text.js";
import { kindOfNote } from "../project/notes.js";
import type { Item } from "../state/editor.js";
import type { IconName } from "./icon.js";

/** No more of a list than this is shown, since a script can make thousands of notes. */
export const MAX_ITEMS_SHOWN = 100;

export function describeItem(
  { list, index }: Item,
  settings: Settings,
): { icon: IconName; name: string } {
  if (list === "shots") return { icon: "shot", name: `Shot ${index + 1}` };
  if (list === "add") return { icon: "pattern", name: settings.add?.[index]?.pattern ?? "" };
  const note = settings.notes?.[index] ?? {};
  const kind = kindOfNote(note);
  return { icon: kind, name: note.text ?? capitalise(kind) };
}
