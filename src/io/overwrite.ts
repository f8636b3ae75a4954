import { LifeError } from "../core/errors.js";
import { type Destination, framePath, framesOnDisk } from "./destination.js";
import { identityOf } from "./same-file.js";

/**
 * The paths that saving may replace or remove. Of a sequence: the frames that exist, and the first.
 */
export function pathsTouchedBy({ path, numbering }: Destination): string[] {
  if (!numbering) return [path];
  const numbers = new Set([1, ...framesOnDisk(numbering)]);
  return [...numbers].map((number) => framePath(numbering, number));
}

/** The files that are read, and so must not be written. */
export class Inputs {
  private readonly identities = new Set<string>();

  /** Takes a path or a descriptor. What is not a regular file needs no protecting. */
  add(file: string | number | undefined): this {
    const identity = file === undefined ? undefined : identityOf(file);
    if (identity) this.identities.add(identity);
    return this;
  }

  protectFrom(touched: string[]): void {
    if (this.identities.size === 0) return;
    for (const path of touched) {
      if (!this.identities.has(identityOf(path === "-" ? 1 : path) ?? "")) continue;
      const remedy = "Choose another name with --out.";
      throw new LifeError("input", "the output would overwrite the input", remedy, { file: path });
    }
  }
}
