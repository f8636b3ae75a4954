// Works out which files an output is written to, and keeps it from overwriting an input.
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

/** Each file of a sequence is named by the prefix, a number padded to `digits`, and the suffix. */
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

/** Returns a file's number in the sequence, if the sequence would give it exactly this name. */
export function parseFrameNumber(numbering: Numbering, name: string): number | undefined {
  const number = Number(name.slice(numbering.prefix.length, name.length - numbering.suffix.length));
  return Number.isInteger(number) && number > 0 && frameName(numbering, number) === name
    ? number
    : undefined;
}

/** Lists the numbers of the sequence's files that already exist. */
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
 * Lists the paths that saving may replace or remove. A sequence's length is not known yet, so its
 * paths are those of the frames that exist, and of the first.
 */
export function listAffectedPaths({ path, numbering }: Destination): string[] {
  if (!numbering) return [path];
  const numbers = new Set([1, ...listFramesOnDisk(numbering)]);
  return [...numbers].map((number) => framePath(numbering, number));
}

/** The files that a job reads, and so must not write. */
export class ProtectedInputs {
  private readonly fileIds = new Set<string>();

  /** Takes a path or a descriptor. Anything but a regular file needs no protection. */
  add(file: string | number | undefined): this {
    const id = file === undefined ? undefined : readFileId(file);
    if (id) this.fileIds.add(id);
    return this;
  }

  checkNotOverwritten(outputPaths: string[]): void {
    if (this.fileIds.size === 0) return;
    for (const path of outputPaths) {
      // Standard output, which is descriptor 1, may be a file that the shell has opened.
      const id = readFileId(path === "-" ? 1 : path);
      if (id === undefined || !this.fileIds.has(id)) continue;
      const remedy = "Choose another name with --out.";
      throw new LifeError("input", "the output would overwrite the input", remedy, { file: path });
    }
  }
}
