import { appendFileSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import type { Pacer } from "../core/pacer.js";
import type { Amend, Workshop } from "../core/workshop.js";
import { ThreadCrew } from "./crew.js";
import { ioFailure } from "./failure.js";
import { discard, noteUnfinished } from "./leftovers.js";
import { OpenFile } from "./open-file.js";
import { dependencyFile, GIF_WORKER_SCRIPT } from "./package-files.js";
import { statOf } from "./stat.js";

/** `onGrowth` hears how many bytes are held back so far, and may throw to stop the work. */
export function workshopOf(
  pacer: Pacer,
  threads: number,
  onGrowth: (bytes: number) => void,
): Workshop {
  /** The file has a folder to itself: once that is removed, nothing can make the file again. */
  async function* drafted(make: (path: string) => Promise<void>, amend: Amend) {
    let folder: string | undefined;
    let draft: OpenFile | undefined;
    try {
      folder = mkdtempSync(resolve(tmpdir(), "life-")) + sep;
      noteUnfinished(folder);
      const path = join(folder, "draft");
      appendFileSync(path, "");
      await make(path);
      amend((draft = new OpenFile(path, "r+")));
      yield* draft.chunks(pacer);
    } catch (error) {
      throw ioFailure(error, "write in this temporary folder, which TMPDIR sets", tmpdir());
    } finally {
      draft?.close();
      if (folder) discard(folder);
    }
  }

  return {
    gifCrew: () => (threads > 1 ? new ThreadCrew(GIF_WORKER_SCRIPT, threads - 1) : undefined),
    packageFile: dependencyFile,
    spooled: (chunks, amend) =>
      drafted(async (path) => {
        let bytes = 0;
        for await (const chunk of chunks) {
          appendFileSync(path, chunk);
          onGrowth((bytes += chunk.length));
        }
      }, amend),
    throughFfmpeg: (options, chunks, amend) =>
      drafted(async (path) => {
        const { runFfmpeg } = await import("./ffmpeg.js");
        await runFfmpeg([...options, path], chunks, async () => {
          onGrowth(statOf(path)?.size ?? 0);
          await pacer.rest();
        });
      }, amend),
  };
}
