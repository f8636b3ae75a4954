// Turns the errors of Node's system calls into messages that give a cause and a remedy.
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

/** Returns a code such as ENOENT, or undefined if the error is not from a system call. */
export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error
    ? String(error.code)
    : undefined;
}

/** Says whether a write failed because the pipe's reader has gone. Windows calls that EOF. */
export function isBrokenPipe(error: unknown): boolean {
  return systemErrorCode(error) === "EPIPE" || systemErrorCode(error) === "EOF";
}

/**
 * Returns the error that a `catch` block should throw: a `LifeError` for a system error, and any
 * other error as it is. `action` follows the word "cannot", as in "read it".
 */
export function explainIoError(error: unknown, action: string, file: string): unknown {
  const code = systemErrorCode(error);
  if (!code) return error;
  const [cause, remedy] = CAUSES[code] ?? [code, "Check the disk and the path, and try again."];
  return new LifeError("io", `cannot ${action}: ${cause}`, remedy, { file });
}
