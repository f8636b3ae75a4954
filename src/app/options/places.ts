// The kinds of value that say where something is, how it lies and moves, and over what range.
import type { Corners, Offset } from "../../core/geometry.js";
import type { Move } from "../../plan/model/camera.js";
import type { Range } from "../../plan/model/note.js";
import { count, oneOf, toNumber, type ValueKind } from "./kinds.js";

const OFFSET_SYNTAX = "[+-]?\\d+, ?[+-]?\\d+";

export const rotation = oneOf([0, 90, 180, 270]);
export const flip = oneOf(["horizontal", "vertical"]);

export const offset: ValueKind<Offset> = {
  expects: "a row and a column, such as 40,40",
  schema: textOrPair(`^${OFFSET_SYNTAX}$`, { type: "integer" }),
  read(value) {
    const [r = NaN, c = NaN] = splitPair(value, /, ?/)?.map(toNumber) ?? [];
    return Number.isSafeInteger(r) && Number.isSafeInteger(c) ? { r, c } : undefined;
  },
  write: formatOffset,
};

export const corners: ValueKind<Corners> = {
  expects: "the row and column of two opposite corners, such as 1,6:9,17",
  schema: textOrPair(`^${OFFSET_SYNTAX}:${OFFSET_SYNTAX}$`, offset.schema),
  read(value) {
    const [a, b] = splitPair(value, ":")?.map((each) => offset.read(each)) ?? [];
    return a && b && [a, b];
  },
  write: formatCorners,
};

export const move: ValueKind<Move> = {
  expects: "rows up, columns right and a period, such as -1,1/4 for a glider",
  schema: { type: "string", pattern: `^${OFFSET_SYNTAX}/\\d+$` },
  read(value) {
    const [distance, ticks] = splitPair(value, "/") ?? [];
    const by = offset.read(distance);
    const period = count(1, 2 ** 52).read(ticks);
    return by && period ? { by, period } : undefined;
  },
  write: ({ by, period }) => `${formatOffset(by)}/${period}`,
};

/** Two values in order, such as 10-50. If the second is left out, the range has no end. */
export function range(kind: ValueKind<number>, expects: string): ValueKind<Range> {
  return {
    expects,
    schema: textOrPair("-", kind.schema),
    read(value) {
      const [first, last] = splitPair(value, /[-\u2013]/) ?? [];
      const from = kind.read(first);
      const to = last === "" ? Infinity : kind.read(last);
      return from !== undefined && to !== undefined && from <= to ? [from, to] : undefined;
    },
    write: ([from, to]) => `${from}-${to === Infinity ? "" : to}`,
  };
}

function formatOffset({ r, c }: Offset): string {
  return `${r},${c}`;
}

export function formatCorners(both: Corners): string {
  return both.map(formatOffset).join(":");
}

/** A pair is a list of two values, or text with a separator between them. */
function splitPair(value: unknown, separator: string | RegExp): unknown[] | undefined {
  const pair: unknown = typeof value === "string" ? value.split(separator) : value;
  return Array.isArray(pair) && pair.length === 2 ? pair : undefined;
}

function textOrPair(pattern: string, items: object): Record<string, unknown> {
  return {
    anyOf: [
      { type: "string", pattern },
      { type: "array", items, minItems: 2, maxItems: 2 },
    ],
  };
}
