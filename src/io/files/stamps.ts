import { tryStat } from "./paths.js";

/** Remembers how files were when they were used, to tell later whether any has changed. */
export class Stamps {
  /** The map is plain data, so it can come from another thread. */
  constructor(readonly byPath = new Map<string, string>()) {}

  /** Call it before reading the file, so that a change made during the read is noticed too. */
  add(path: string): void {
    if (!this.byPath.has(path)) this.renew(path);
  }

  /** Call it after writing the file, so that our own write is not taken for a change. */
  renew(path: string): void {
    this.byPath.set(path, readStamp(path));
  }

  hasChanged(): boolean {
    return [...this.byPath].some(([path, stamp]) => readStamp(path) !== stamp);
  }
}

/** A missing file has a stamp too, so that its arrival is a change. */
function readStamp(path: string): string {
  const stats = tryStat(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}
