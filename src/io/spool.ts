// Makes an output in a temporary file, for a format whose first bytes depend on its last.
import { appendFileSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import type { Scheduler } from "../core/scheduler.js";
import type { Amend, System } from "../core/system.js";
import { cleanUp, registerCleanup } from "./files/cleanup.js";
import { OpenFile } from "./files/open-file.js";
import { tryStat } from "./files/paths.js";
import { explainIoError } from "./files/system-errors.js";

export const spool: System["spool"] = (chunks, amend, { scheduler, onSpooled }) =>
  throughTemporaryFile(amend, scheduler, async (path) => {
    let bytes = 0;
    for await (const chunk of chunks) {
      appendFileSync(path, chunk);
      bytes += chunk.length;
      onSpooled(bytes);
    }
  });

export const spoolFromFfmpeg: System["runFfmpeg"] = (
  options,
  chunks,
  amend,
  { scheduler, onSpooled },
) =>
  throughTemporaryFile(amend, scheduler, async (path) => {
    const { runFfmpeg } = await import("./ffmpeg.js");
    await runFfmpeg([...options, path], chunks, async () => {
      onSpooled(tryStat(path)?.size ?? 0);
      await scheduler.yield();
    });
  });

/**
 * Lets `make` fill a temporary file, amends it, yields its bytes and removes it. The file has a
 * folder to itself, so that once the folder is removed no process can create the file again.
 */
async function* throughTemporaryFile(
  amend: Amend,
  scheduler: Scheduler,
  make: (path: string) => Promise<void>,
): AsyncGenerator<Uint8Array> {
  let folder: string | undefined;
  let draft: OpenFile | undefined;
  try {
    folder = mkdtempSync(resolve(tmpdir(), "life-")) + sep;
    registerCleanup(folder);
    const path = join(folder, "draft");
    appendFileSync(path, "");
    await make(path);
    draft = new OpenFile(path, "r+", scheduler);
    amend(draft);
    yield* draft.chunks();
  } catch (error) {
    throw explainIoError(error, "write in this temporary folder, which TMPDIR sets", tmpdir());
  } finally {
    draft?.close();
    if (folder) cleanUp(folder);
  }
}
