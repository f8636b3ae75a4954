// Remembers which images `life docs` has made, since only those may be replaced or removed. Each
// folder of pages has a record of their images, which is committed with them:
//
//     { "version": 1, "images": { "life/glider-1f3a9c-dark.gif": "<its SHA-256>" } }
//
// A file counts as ours only while it has that digest, so one that was edited by hand is safe too.
import { join, relative, sep } from "node:path";
import { LifeError } from "../../core/errors.js";
import { bytesToText } from "../../formats/decode.js";
import { staysInside } from "../../io/confine.js";
import { canonicalisePath, isLink, isStream, tryStat } from "../../io/files/paths.js";
import type { Stamps } from "../../io/files/stamps.js";
import { readImageDigest } from "../../io/read/digest.js";
import { readFile } from "../../io/read/input.js";
import { removeFile } from "../../io/write/save.js";
import { replaceFile } from "../../io/write/staged-file.js";
import { isImagePath } from "./image-paths.js";

export const RECORD_NAME = ".life-docs.json";
const RECORD_VERSION = 1;
/** An image's name, as a JSON string, and its digest. */
const ENTRY = /("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4}){1,4096}")\s*:\s*"([\da-f]{64})?"/gu;

interface Entry {
  /** The folder whose record has the entry. */
  folder: string;
  path: string;
  /** It is empty for an image that is about to be made. */
  digest: string;
}

export class MadeImages {
  /** By the image's canonical path. Pages in several folders may share an image. */
  private readonly entries = new Map<string, Entry[]>();
  /** What `formatRecord` gave for each folder when its file was last read or written. */
  private readonly saved = new Map<string, string | undefined>();

  constructor(
    folders: string[],
    private readonly stamps: Stamps,
  ) {
    for (const folder of folders) {
      stamps.add(join(folder, RECORD_NAME));
      const { entries, hasConflict } = readRecord(join(folder, RECORD_NAME));
      for (const [name, digest] of entries) {
        const path = join(folder, name);
        // A stranger may have written the record, so a path that we could not have made is ignored.
        if (!isImagePath(path) || !staysInside(path)) continue;
        // Of a conflict's two digests, the one that counts is that of the file that was kept.
        if (!hasConflict || !this.isIntact(path)) this.put({ folder, path, digest });
        else this.add(path, folder);
      }
      this.saved.set(folder, hasConflict ? undefined : this.formatRecord(folder));
    }
  }

  has(path: string): boolean {
    return this.entriesOf(path).length > 0;
  }

  list(): string[] {
    return Array.from(this.entries.values(), ([first]) => first!.path);
  }

  /** Records the file as it now is, for the pages in `folder`. It need not exist yet. */
  add(path: string, folder: string): void {
    const digest = readImageDigest(path) ?? "";
    for (const entry of this.entriesOf(path)) entry.digest = digest;
    this.put({ folder, path, digest });
  }

  /** Says whether the file is there, and is as we wrote it. */
  isIntact(path: string): boolean {
    const digest = readImageDigest(path);
    return this.entriesOf(path).some((entry) => entry.digest === digest);
  }

  forget(path: string): void {
    this.entries.delete(canonicalisePath(path));
  }

  /** Writes the records that have changed, and removes those that have become empty. */
  save(): void {
    for (const [folder, old] of this.saved) {
      const text = this.formatRecord(folder);
      if (text === old) continue;
      const path = join(folder, RECORD_NAME);
      if (text === "") removeFile(path);
      else replaceFile(path, Buffer.from(text));
      this.saved.set(folder, text);
      this.stamps.renew(path);
    }
  }

  private entriesOf(path: string): Entry[] {
    return this.entries.get(canonicalisePath(path)) ?? [];
  }

  private put(entry: Entry): void {
    const others = this.entriesOf(entry.path).filter(({ folder }) => folder !== entry.folder);
    this.entries.set(canonicalisePath(entry.path), [...others, entry]);
  }

  /** Each image has a line, in order of their names, so that git can merge most changes. */
  private formatRecord(folder: string): string {
    const images = [...this.entries.values()]
      .flat()
      .filter((entry) => entry.folder === folder)
      .map(({ path, digest }) => [relative(folder, path).replaceAll(sep, "/"), digest] as const)
      .sort(([a], [b]) => (a < b ? -1 : 1));
    if (images.length === 0) return "";
    const record = { version: RECORD_VERSION, images: Object.fromEntries(images) };
    return `${JSON.stringify(record, undefined, 2)}\n`;
  }
}

/**
 * The entries are picked out one by one, and the file is not parsed whole. So a merge conflict in
 * it needs no mending: both sides are read, and the next run writes it clean.
 */
function readRecord(path: string): {
  entries: [name: string, digest: string][];
  hasConflict: boolean;
} {
  const fail = (problem: string, remedy: string) =>
    new LifeError("input", problem, remedy, { file: path });
  if (isLink(path) || isStream(path)) throw fail("this record must be a plain file", "Remove it.");
  if (!tryStat(path)) return { entries: [], hasConflict: false };
  const text = bytesToText(readFile(path));
  if (Number(/"version"\s*:\s*(\d+)/.exec(text)?.[1]) !== RECORD_VERSION) {
    const problem =
      "this record of the images that life docs made is damaged, or is from a later release";
    throw fail(problem, "Restore it, or upgrade life.");
  }
  return {
    entries: Array.from(text.matchAll(ENTRY), ([, name, digest = ""]) => [
      JSON.parse(name!) as string,
      digest,
    ]),
    hasConflict: /^<{7}/m.test(text),
  };
}
