import { fstatSync, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** What is at a path, through any links; undefined when nothing can be reached there. */
export function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Whether the path itself is a symbolic link, wherever that leads. */
export function isLink(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    return false;
  }
}

// Tells whether two paths are the same file, even if it does not exist yet. Every such check is
// here.

/** Linux gives up after as many links. */
const MAX_LINKS = 40;

/**
 * The absolute path that a write would reach once its missing folders are made. Links are
 * followed even when they lead to nothing yet, and before any `..` that comes after them.
 */
export function resolveRealPath(path: string, links = { left: MAX_LINKS }): string {
  try {
    if (tryStat(path)) return realpathSync.native(path);
  } catch {
    // An unnamed pipe, such as /dev/fd/63, has no other path.
    return path;
  }
  if (dirname(path) === path || path.length > 2 ** 12) return path;
  const folder = resolveRealPath(dirname(path), links);
  const joined = join(folder, basename(path));
  if (!isLink(joined) || links.left-- <= 0) return joined;
  const link = readlinkSync(joined);
  return resolveRealPath(isAbsolute(link) ? link : folder + sep + link, links);
}

/** Equal for two paths when a write to one would replace a write to the other. */
export function canonicalisePath(path: string): string {
  return foldFileName(resolveRealPath(path));
}

/** The usual file systems of macOS and Windows take Glider.gif and glider.gif for one file. */
export function foldFileName(name: string): string {
  return process.platform === "linux" ? name : name.normalize().toLowerCase();
}

/**
 * Equal for every path to one regular file, hard links too, and for a descriptor that is open on
 * it.
 */
export function readFileId(file: string | number): string | undefined {
  try {
    const exact = { bigint: true } as const;
    const stats =
      typeof file === "number" ? fstatSync(file, exact) : statSync(resolveRealPath(file), exact);
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** A device, a pipe or one of the process's own streams: written through and never replaced. */
export function isStream(path: string): boolean {
  if (/^\/(dev\/(stdout|stderr|fd\/\d+)|proc\/\w+\/fd\/\d+)$/.test(path)) return true;
  const stats = tryStat(resolveRealPath(path));
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}
