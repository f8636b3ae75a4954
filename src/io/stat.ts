import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** What is at a path, through any links; undefined when nothing can be reached there. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The same for every path to one regular file, through links of either kind. */
export function identityOf(path: string): string | undefined {
  if (!statOf(path)?.isFile()) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

/** A device, a pipe or one of the process's own streams: written through and never replaced. */
export function isStream(path: string): boolean {
  if (/^\/(dev\/(stdout|stderr|fd\/\d+)|proc\/\w+\/fd\/\d+)$/.test(path)) return true;
  const stats = statOf(path);
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

/** An absolute path with the links resolved in as much of it as exists. */
export function realPathOf(path: string): string {
  if (statOf(path) || dirname(path) === path) return realpathSync(path);
  return join(realPathOf(dirname(path)), basename(path));
}
