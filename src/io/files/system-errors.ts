import { LifeError } from "../../core/errors.js";

const CAUSES: Record<string, [cause: string, remedy: string] | undefined> = {
  ENOENT: ["no such file or folder", "Check the path."],
  EACCES: ["permission denied", "Check its permissions, or use another place."],
  EPERM: ["permission denied", "Check its permissions, or use another place."],
  EBUSY: ["another program has it open", "Close it there, or use another name."],
  EROFS: ["the file system is read-only", "Use another place."],
  EISDIR: ["it is a folder", "Name a file."],
  ENOTDIR: ["part of the path is a file, not a folder", "Move that file, or use another path."],
  EEXIST: ["a file is in the way", "Move that file, or use another path."],
  ENOSPC: ["no space left on the device", "Free some space, or use another place."],
  EDQUOT: ["the disk quota is used up", "Free some space, or use another place."],
  EFBIG: ["the file is too large for this system", "Make it smaller, or use another place."],
  ENAMETOOLONG: ["the name is too long", "Use a shorter name."],
  ELOOP: ["its symbolic links go round in a circle", "Mend the links."],
};

export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error
    ? String(error.code)
    : undefined;
}

/** The reader of a pipe has gone. Windows calls that EOF. */
export function isBrokenPipe(error: unknown): boolean {
  return systemErrorCode(error) === "EPIPE" || systemErrorCode(error) === "EOF";
}

/** For `catch` blocks: words a system error for the user, and passes anything else through. */
export function explainIoError(error: unknown, action: string, file: string): unknown {
  const code = systemErrorCode(error);
  if (!code) return error;
  const [cause, remedy] = CAUSES[code] ?? [code, "Check the disk and the path, and try again."];
  return new LifeError("io", `cannot ${action}: ${cause}`, remedy, { file });
}
