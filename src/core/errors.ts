import { printable } from "./text.js";

/** `usage` is a wrong option, `input` a wrong pattern, `limit` too much work, `io` the disk. */
export type ErrorCode = "usage" | "input" | "limit" | "io";

export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

/** A failure that the user can mend. Any other exception is a bug. */
export class LifeError extends Error {
  override readonly name = "LifeError";

  constructor(
    readonly code: ErrorCode,
    readonly problem: string,
    readonly remedy: string,
    readonly place: Place = {},
  ) {
    const where = [place.file, place.line, place.column].filter((part) => part !== undefined);
    super(printable(where.length > 0 ? `${where.join(":")}: ${problem}` : problem));
  }

  /** The same error, with any missing parts of its place filled in. */
  at(place: Place): LifeError {
    return new LifeError(this.code, this.problem, this.remedy, { ...place, ...this.place });
  }
}

/** For `catch` blocks: adds a place to a LifeError and passes anything else through. */
export function withPlace(error: unknown, place: Place): unknown {
  return error instanceof LifeError ? error.at(place) : error;
}

/** The two lines that a user reads: what is wrong, then what to do. */
export function formatError(error: LifeError): string {
  return `${error.message}\n  ${printable(error.remedy)}`;
}
