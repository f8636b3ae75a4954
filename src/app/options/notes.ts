// Reads the values of --note, or the `notes` of a manifest or a program.
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { withCommas } from "../../core/text.js";
import type { Note } from "../../plan/model/note.js";
import * as kinds from "./kinds.js";
import { listOfParts, missingPartError, writeParts } from "./parts.js";
import * as places from "./places.js";

const EXAMPLE = '"at=9,3 to=5,2 colour=red text=a block"';

/** A shell makes a real line break hard to type, so the two characters \n stand for one. */
const text: kinds.ValueKind<string> = {
  expects: `some text, of up to ${withCommas(LIMITS.noteLength)} characters`,
  schema: { type: "string", maxLength: LIMITS.noteLength },
  read: (value) =>
    typeof value === "string" && value.length <= LIMITS.noteLength
      ? value.replace(/\\n|\r\n?/g, "\n")
      : undefined,
  write: (value) => value.replaceAll("\n", "\\n"),
};

const tick = kinds.count(1);
const tickRange = places.range(tick, "a first and a last tick, such as 10-50, or 10- for no end");

/** A tick may be written as a sum, but 9-3 is a range that runs backward, and not tick 6. */
const isOneTick = (value: unknown) =>
  typeof value === "number" || (typeof value === "string" && !/[-\u2013]/.test(value));

export const NOTE_PARTS = {
  at: places.offset,
  to: places.offset,
  box: places.corners,
  part: places.corners,
  ticks: {
    ...tickRange,
    schema: { anyOf: [tickRange.schema, tick.schema] },
    read: (value) => tickRange.read(isOneTick(value) ? [value, value] : value),
  } satisfies typeof tickRange,
  time: places.range(
    kinds.number("seconds", 0, 1e9),
    "a start and an end in seconds, such as 2-4.5, or 2- for no end",
  ),
  widths: places.range(
    kinds.number("cells", 0, 2 ** 56),
    "the narrowest and the widest view in cells, such as 20-300, or 20- for no limit",
  ),
  move: places.move,
  colour: kinds.colour,
  size: kinds.number("a text's height in pixels, from 6 to 500", 6, 500),
  text,
};

export const notes: kinds.ValueKind<Note[]> = {
  ...listOfParts(
    {
      noun: "note",
      kinds: NOTE_PARTS,
      lastPart: "text",
      required: [],
      example: EXAMPLE,
      maxCount: LIMITS.notes,
    },
    checkNote,
  ),
  write: (list) => list.map((note) => writeParts(NOTE_PARTS, note)),
};

function checkNote(note: Note, name: string): Note {
  const [place, other] = (["at", "box", "part"] as const).filter((key) => note[key]);
  const hasText = Boolean(note.text?.trim());
  if (other) {
    const remedy = "Give each as a note of its own.";
    throw new LifeError("usage", `${name} has both ${place} and ${other}`, remedy);
  }
  if (note.to && !note.at) {
    const remedy = `An arrow goes from at to to, as in ${EXAMPLE}.`;
    throw new LifeError("usage", `${name} has a to, but no at`, remedy);
  }
  if (note.move && !place) {
    const remedy = "Give it a place to start from, with at, box or part.";
    throw new LifeError("usage", `${name} is a caption, which cannot have a move`, remedy);
  }
  if (!hasText && !(note.to ?? note.box ?? note.part))
    throw missingPartError(name, "text", EXAMPLE);
  return hasText ? note : { ...note, text: undefined };
}
