import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { realPathOf } from "./same-file.js";

/** Where an output goes: one file or stream, or a numbered sequence of files. */
export interface Destination {
  /** `-` is standard output. */
  path: string;
  numbering?: Numbering;
}

/** A sequence's files: the prefix, a number of at least `digits` digits, and the suffix. */
export interface Numbering {
  folder: string;
  prefix: string;
  digits: number;
  suffix: string;
}

function frameName({ prefix, digits, suffix }: Numbering, number: number): string {
  return prefix + String(number).padStart(digits, "0") + suffix;
}

export function framePath(numbering: Numbering, number: number): string {
  return join(numbering.folder, frameName(numbering, number));
}

/** The number that a file has in the sequence, if its name is exactly one of the sequence's. */
export function frameNumber(numbering: Numbering, name: string): number | undefined {
  const number = Number(name.slice(numbering.prefix.length, name.length - numbering.suffix.length));
  return Number.isInteger(number) && number > 0 && frameName(numbering, number) === name
    ? number
    : undefined;
}

/** The numbers of the sequence's files that exist. */
export function framesOnDisk(numbering: Numbering): number[] {
  try {
    return readdirSync(realPathOf(dirname(framePath(numbering, 1))), { withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .flatMap((entry) => frameNumber(numbering, entry.name) ?? []);
  } catch {
    // The folder is yet to be made, or writing to it will say what is wrong.
    return [];
  }
}
