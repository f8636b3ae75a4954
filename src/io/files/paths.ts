// Finds out what a path leads to, and whether two paths lead to the same file, even one that does
// not exist yet.
import { fstatSync, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** Linux gives up on a path after following this many symbolic links. */
const MAX_LINKS = 40;
/** Linux refuses a longer path. */
const MAX_PATH_LENGTH = 2 ** 12;

/** Follows any links. Returns undefined if nothing can be reached at the path, for any reason. */
export function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Says whether the path itself is a symbolic link, even a dangling one. */
export function isLink(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    return false;
  }
}

/**
 * Returns the absolute path that a write would reach once its missing folders had been made. A link
 * is followed even if it leads to nothing yet, and before any `..` that comes after it. The
 * recursive calls share `links`, so that a loop of links ends.
 */
export function resolveRealPath(path: string, links = { left: MAX_LINKS }): string {
  try {
    if (tryStat(path)) return realpathSync.native(path);
  } catch {
    // An unnamed pipe, such as /dev/fd/63, has no other path.
    return path;
  }
  if (dirname(path) === path || path.length > MAX_PATH_LENGTH) return path;
  const folder = resolveRealPath(dirname(path), links);
  const joined = join(folder, basename(path));
  if (!isLink(joined) || links.left <= 0) return joined;
  links.left--;
  const link = readlinkSync(joined);
  return resolveRealPath(isAbsolute(link) ? link : folder + sep + link, links);
}

/** Two paths give the same result if a write to one would replace a write to the other. */
export function canonicalisePath(path: string): string {
  return foldFileName(resolveRealPath(path));
}

/** The usual file systems of macOS and Windows take Glider.gif and glider.gif for one file. */
export function foldFileName(name: string): string {
  return process.platform === "linux" ? name : name.normalize().toLowerCase();
}

/**
 * Returns an id that is the same for every path to one regular file, hard links included, and for
 * any descriptor that is open on it. Anything but a regular file has no id.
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

/**
 * Says whether the path is a device, a pipe or one of the process's own streams. Output is written
 * straight into these, and they are never replaced.
 */
export function isStream(path: string): boolean {
  if (/^\/(dev\/(stdout|stderr|fd\/\d+)|proc\/\w+\/fd\/\d+)$/.test(path)) return true;
  const stats = tryStat(resolveRealPath(path));
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}
