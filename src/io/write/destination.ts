import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { LifeError } from "../../core/errors.js";
import { readFileId, resolveRealPath } from "../files/paths.js";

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
export function parseFrameNumber(numbering: Numbering, name: string): number | undefined {
  const number = Number(name.slice(numbering.prefix.length, name.length - numbering.suffix.length));
  return Number.isInteger(number) && number > 0 && frameName(numbering, number) === name
    ? number
    : undefined;
}

/** The numbers of the sequence's files that exist. */
export function listFramesOnDisk(numbering: Numbering): number[] {
  try {
    return readdirSync(resolveRealPath(dirname(framePath(numbering, 1))), { withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .flatMap((entry) => parseFrameNumber(numbering, entry.name) ?? []);
  } catch {
    // The folder is yet to be made, or writing to it will say what is wrong.
    return [];
  }
}

/**
 * The paths that saving may replace or remove. Of a sequence: the frames that exist, and the first.
 */
export function listAffectedPaths({ path, numbering }: Destination): string[] {
  if (!numbering) return [path];
  const numbers = new Set([1, ...listFramesOnDisk(numbering)]);
  return [...numbers].map((number) => framePath(numbering, number));
}

/** The files that are read, and so must not be written. */
export class ProtectedInputs {
  private readonly identities = new Set<string>();

  /** Takes a path or a descriptor. What is not a regular file needs no protecting. */
  add(file: string | number | undefined): this {
    const identity = file === undefined ? undefined : readFileId(file);
    if (identity) this.identities.add(identity);
    return this;
  }

  checkNotOverwritten(touched: string[]): void {
    if (this.identities.size === 0) return;
    for (const path of touched) {
      if (!this.identities.has(readFileId(path === "-" ? 1 : path) ?? "")) continue;
      const remedy = "Choose another name with --out.";
      throw new LifeError("input", "the output would overwrite the input", remedy, { file: path });
    }
  }
}
