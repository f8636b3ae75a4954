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

/** An output that is written beside its target and renamed, so the old file stays whole. */
export class StagedFile {
  private readonly target: string;
  private readonly temporary: string;
  private descriptor: number | undefined;

  constructor(private readonly path: string) {
    this.target = resolveRealPath(path);
    const folder = dirname(this.target);
    // Not named after the target, whose name may already be as long as a name can be.
    this.temporary = join(
      folder,
      `.life-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`,
    );
    // For new/../a.gif the file lands in this folder, but its path works only if new exists too.
    this.attempt(
      () => [folder, dirname(path)].forEach(makeFolder),
      `make the folder ${dirname(path)}`,
    );
    const old = this.attempt(() => statSync(this.target, { throwIfNoEntry: false }));
    // A rename would replace a read-only file without complaint. Opening it to write gives the
    // error.
    if (old) this.attempt(() => closeSync(openSync(this.target, "r+")));
    registerCleanup(this.temporary);
    this.descriptor = this.attempt(() => openSync(this.temporary, "wx"));
    if (old) keepMode(this.descriptor, old.mode);
  }

  write(bytes: Uint8Array): void {
    this.attempt(() => writeFileSync(this.descriptor!, bytes));
  }

  close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) this.attempt(() => closeSync(descriptor));
  }

  commit(): void {
    this.close();
    this.attempt(() => renameSync(this.temporary, this.target));
    unregisterCleanup(this.temporary);
  }

  /** Does nothing after a commit. */
  discard(): void {
    try {
      this.close();
    } finally {
      cleanUp(this.temporary);
    }
  }

  private attempt<T>(action: () => T, what = "write it"): T {
    try {
      return action();
    } catch (error) {
      throw explainIoError(error, what, this.path);
    }
  }
}

/** Node's recursive mkdir never returns where a file system answers ENOENT, as /proc does. */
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
