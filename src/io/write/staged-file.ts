import {
  closeSync,
  fchmodSync,
  mkdirSync,
  openSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { cleanUp, registerCleanup, unregisterCleanup } from "../files/cleanup.js";
import { resolveRealPath, tryStat } from "../files/paths.js";
import { explainIoError } from "../files/system-errors.js";

/**
 * A file that is written under a temporary name beside its target, and then renamed over it. The
 * old file stays whole until the new one is complete. Only SIGKILL leaves the temporary file
 * behind. Nothing is synced to the disk, so a power cut may still lose the file.
 */
export class StagedFile {
  private readonly target: string;
  private readonly temporary: string;
  private descriptor: number | undefined;

  constructor(private readonly path: string) {
    this.target = resolveRealPath(path);
    const folder = dirname(this.target);
    // The name does not include the target's, which may already be as long as a name can be.
    this.temporary = join(
      folder,
      `.life-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`,
    );
    // The file new/../a.gif lands in `folder`, but that path works only if new/ exists too.
    this.explainErrors(
      () => [folder, dirname(path)].forEach(makeFolder),
      `make the folder ${dirname(path)}`,
    );
    const old = this.explainErrors(() => statSync(this.target, { throwIfNoEntry: false }));
    // A rename would replace a read-only file without complaint, so open it for writing to get the
    // error.
    if (old) this.explainErrors(() => closeSync(openSync(this.target, "r+")));
    registerCleanup(this.temporary);
    this.descriptor = this.explainErrors(() => openSync(this.temporary, "wx"));
    if (old) keepMode(this.descriptor, old.mode);
  }

  write(bytes: Uint8Array): void {
    this.explainErrors(() => writeFileSync(this.descriptor!, bytes));
  }

  close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) this.explainErrors(() => closeSync(descriptor));
  }

  commit(): void {
    this.close();
    this.explainErrors(() => renameSync(this.temporary, this.target));
    unregisterCleanup(this.temporary);
  }

  /** Deletes the temporary file. After a commit it does nothing. */
  discard(): void {
    try {
      this.close();
    } finally {
      cleanUp(this.temporary);
    }
  }

  private explainErrors<T>(action: () => T, description = "write it"): T {
    try {
      return action();
    } catch (error) {
      throw explainIoError(error, description, this.path);
    }
  }
}

/** Replaces a whole file in one step. `checkFirst` is called just before that, and may throw. */
export function replaceFile(path: string, bytes: Uint8Array, checkFirst?: () => void): void {
  const staged = new StagedFile(path);
  try {
    staged.write(bytes);
    checkFirst?.();
    staged.commit();
  } finally {
    staged.discard();
  }
}

/**
 * Makes a folder and its parents. Node's own recursive mkdir never returns on a file system that
 * answers ENOENT, as /proc does.
 */
function makeFolder(folder: string): void {
  if (tryStat(folder)?.isDirectory()) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    if (!tryStat(folder)?.isDirectory()) throw error;
  }
}

function keepMode(descriptor: number, mode: number): void {
  try {
    fchmodSync(descriptor, mode & 0o777);
  } catch {
    // Some file systems have no modes to keep.
  }
}
