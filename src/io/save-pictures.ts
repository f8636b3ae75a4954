import { readFileSync, unlinkSync } from "node:fs";
import type { Pacer } from "../core/pacer.js";
import { type Destination, framePath, framesOnDisk } from "./destination.js";
import { ioFailure } from "./failure.js";
import { realPathOf } from "./same-file.js";
import type { SaveStatus } from "./save-file.js";
import { StagedFile } from "./staged-file.js";
import { statOf } from "./stat.js";

export type SamePicture = (old: Uint8Array, fresh: Uint8Array) => Promise<boolean>;

/**
 * Saves whole PNG files: a still, or a numbered sequence. None is put in place until all are made,
 * so a failed run leaves the old sequence whole.
 */
export async function savePictures(
  destination: Destination,
  pictures: AsyncIterable<Uint8Array>,
  { same, check }: { same: SamePicture; check: boolean },
  pacer: Pacer,
): Promise<SaveStatus> {
  const { numbering } = destination;
  const staged: StagedFile[] = [];
  let [count, differs] = [0, false];
  try {
    for await (const picture of pictures) {
      const path = numbering ? framePath(numbering, ++count) : destination.path;
      const old = contentOf(realPathOf(path));
      if (old && (await same(old, picture))) continue;
      differs = true;
      if (check) continue;
      const file = new StagedFile(path);
      staged.push(file);
      file.write(picture);
      file.close();
    }
    await pacer.lastChance();
    const leftovers = numbering ? framesOnDisk(numbering).filter((number) => number > count) : [];
    if (!differs && leftovers.length === 0) return "unchanged";
    if (check) return "stale";
    for (const file of staged) file.commit();
    for (const number of leftovers) unlinkSync(framePath(numbering!, number));
    return "written";
  } catch (error) {
    throw ioFailure(error, "write it", destination.path);
  } finally {
    for (const file of staged) file.discard();
  }
}

function contentOf(path: string): Uint8Array | undefined {
  try {
    return statOf(path)?.isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}
