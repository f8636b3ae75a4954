// Makes an output in a temporary file, for a format whose first bytes depend on its last.
import { appendFileSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import type { Pacer } from "../core/pacer.js";
import type { Amend, System } from "../core/system.js";
import { ioFailure } from "./failure.js";
import { discard, noteUnfinished } from "./leftovers.js";
import { OpenFile } from "./open-file.js";
import { statOf } from "./stat.js";

export const spool: System["spool"] = (chunks, amend, { pacer, onSpooled }) =>
  throughTemporaryFile(amend, pacer, async (path) => {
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
  { pacer, onSpooled },
) =>
  throughTemporaryFile(amend, pacer, async (path) => {
    const { runFfmpeg } = await import("./ffmpeg.js");
    await runFfmpeg([...options, path], chunks, async () => {
      onSpooled(statOf(path)?.size ?? 0);
      await pacer.rest();
    });
  });

/** The file has a folder to itself: once that is removed, nothing can make the file again. */
async function* throughTemporaryFile(
  amend: Amend,
  pacer: Pacer,
  make: (path: string) => Promise<void>,
): AsyncGenerator<Uint8Array> {
  let folder: string | undefined;
  let draft: OpenFile | undefined;
  try {
    folder = mkdtempSync(resolve(tmpdir(), "life-")) + sep;
    noteUnfinished(folder);
    const path = join(folder, "draft");
    appendFileSync(path, "");
    await make(path);
    draft = new OpenFile(path, "r+");
    amend(draft);
    yield* draft.chunks(pacer);
  } catch (error) {
    throw ioFailure(error, "write in this temporary folder, which TMPDIR sets", tmpdir());
  } finally {
    draft?.close();
    if (folder) discard(folder);
  }
}
