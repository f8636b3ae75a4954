import { printable } from "./text.js";

/**
 * What was at fault: an option (`usage`), the pattern (`input`), too much work (`limit`), or
 * reading or writing a file (`io`).
 */
export type ErrorCode = "usage" | "input" | "limit" | "io";

/** Where in the user's input a problem is. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

/** An error loses its class between threads, so it is sent as its constructor's arguments. */
export type ErrorData = [code: ErrorCode, problem: string, remedy: string, place?: Place];

/**
 * A failure that the user can mend: `problem` says what is wrong, and `remedy` what to do about it.
 * Any other exception is a bug.
 */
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

  /** Returns a copy of this error, with any missing parts of its place filled in. */
  at(place: Place): LifeError {
    return new LifeError(this.code, this.problem, this.remedy, { ...place, ...this.place });
  }
}

/** Adds a place to a caught error if it is a LifeError, and passes anything else through. */
export function withPlace(error: unknown, place: Place): unknown {
  return error instanceof LifeError ? error.at(place) : error;
}

/** Formats the two lines that a user reads: what is wrong, then what to do. */
export function formatError(error: LifeError): string {
  return `${error.message}\n  ${printable(error.remedy)}`;
}

export function toErrorData({ code, problem, remedy, place }: LifeError): ErrorData {
  return [code, problem, remedy, place];
}
