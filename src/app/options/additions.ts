// Reads the values of --add, or the `add` of a manifest or a program.
import type { Orientation } from "../../cells/orient.js";
import type { Offset } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import * as kinds from "./kinds.js";
import { listOfParts, writeParts } from "./parts.js";
import * as places from "./places.js";

/** A pattern to add to the main one. */
export interface Addition extends Orientation {
  /** The bottom-left corner of its live cells, once it has been turned and advanced. */
  at: Offset;
  advance?: number;
  /** Its name, as the main pattern's would be typed. */
  pattern: string;
  /** The folder that a relative path starts from, if that is not the working one. */
  base?: string;
}

export const ADDITION_PARTS = {
  at: places.offset,
  rotate: places.rotation,
  flip: places.flip,
  advance: kinds.count(0, LIMITS.ticks - 1),
  pattern: {
    ...kinds.text,
    expects: "a file, a name from life list, an apgcode, rle:CELLS or text:WORDS",
    read: (value) => kinds.text.read(value) || undefined,
  } satisfies typeof kinds.text,
};

export const additions: kinds.ValueKind<Addition[]> = {
  ...listOfParts(
    {
      noun: "addition",
      kinds: ADDITION_PARTS,
      lastPart: "pattern",
      required: ["at", "pattern"],
      example: '"at=1,12 rotate=90 advance=2 pattern=glider"',
      maxCount: LIMITS.additions,
    },
    (parts) => parts as Addition,
  ),
  write: (list) => list.map((addition) => writeParts(ADDITION_PARTS, addition)),
};
