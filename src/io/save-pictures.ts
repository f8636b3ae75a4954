import { readdirSync, readFileSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { ioFailure } from "./failure.js";
import type { SaveStatus } from "./save-file.js";
import { StagedFile } from "./staged-file.js";
import { statOf } from "./stat.js";
import { frameNumber, framePath, type Numbering, type Target } from "./target.js";

type Same = (old: Uint8Array, fresh: Uint8Array) => boolean;

/**
 * Saves whole PNG files: a still, or a numbered sequence. None is put in place until all are made,
 * so a failed run leaves the old sequence whole.
 */
export async function savePictures(
  target: Target,
  pictures: AsyncIterable<Uint8Array>,
  same: Same,
  check: boolean,
): Promise<SaveStatus> {
  const { numbering } = target;
  const staged: StagedFile[] = [];
  let [count, differs] = [0, false];
  try {
    for await (const picture of pictures) {
      const path = numbering ? framePath(numbering, ++count) : target.path;
      if (isAlready(path, picture, same)) continue;
      differs = true;
      if (check) continue;
      const file = new StagedFile(path);
      staged.push(file);
      file.write(picture);
      file.close();
    }
    const leftovers = numbering ? leftoverFrames(numbering, count) : [];
    if (!differs && leftovers.length === 0) return "unchanged";
    if (check) return "stale";
    for (const file of staged) file.commit();
    for (const path of leftovers) unlinkSync(path);
    return "written";
  } catch (error) {
    throw ioFailure(error, "write it", target.path);
  } finally {
    for (const file of staged) file.discard();
  }
}

function isAlready(path: string, picture: Uint8Array, same: Same): boolean {
  try {
    return statOf(path)?.isFile() === true && same(readFileSync(path), picture);
  } catch {
    return false;
  }
}

function leftoverFrames(numbering: Numbering, count: number): string[] {
  if (!statOf(numbering.folder)?.isDirectory()) return [];
  return readdirSync(numbering.folder, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && (frameNumber(numbering, entry.name) ?? 0) > count)
    .map((entry) => join(numbering.folder, entry.name));
}
