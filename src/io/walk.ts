import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Pacer } from "../core/pacer.js";
import { realPathOf } from "./same-file.js";
import { statOf } from "./stat.js";

export interface Entry {
  /** From the walk's root, with / between the names on every system. */
  path: string;
  /** A link that leads nowhere counts as a file. `closed` is a folder that was not entered. */
  kind: "file" | "special" | "unreadable" | "closed";
}

/**
 * Everything below a folder, through links. The glob libraries pass over a dangling link and an
 * unreadable folder without a word, and a batch must report both.
 */
export async function walk(
  root: string,
  enters: (path: string) => boolean,
  pacer: Pacer,
): Promise<Entry[]> {
  const found: Entry[] = [];
  async function visit(folder: string, above: string[]): Promise<void> {
    const real = realPathOf(join(root, folder));
    if (above.includes(real)) return;
    let entries: Dirent[];
    try {
      entries = readdirSync(real, { withFileTypes: true });
    } catch {
      return void found.push({ path: folder, kind: "unreadable" });
    }
    for (const entry of entries) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      const what = entry.isSymbolicLink() ? statOf(join(real, entry.name)) : entry;
      if (!what?.isDirectory())
        found.push({ path, kind: !what || what.isFile() ? "file" : "special" });
      else if (enters(path)) await visit(path, [...above, real]);
      else found.push({ path, kind: "closed" });
      if (pacer.due) await pacer.rest();
    }
  }
  await visit("", []);
  return found;
}
