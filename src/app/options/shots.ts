// Reads the values of --shot, or the `shots` of a manifest or a program, as the camera's keyframes.
import { LifeError } from "../../core/errors.js";
import type { Keyframe } from "../../plan/model/options.js";
import { count, either, number, oneOf, type ValueKind } from "./kinds.js";
import { listOfParts, missingPartError, writeParts } from "./parts.js";
import { move, offset } from "./places.js";

const EXAMPLE = '"at=40,40 width=60 tick=100 time=2.5"';
const MAX_SHOTS = 1000;

export const SHOT_PARTS = {
  at: either(offset, oneOf(["whole"])),
  follow: offset,
  width: { ...count(1, 2 ** 53), expects: "a number of cells from 1 to 2^53" },
  tick: count(1),
  time: number("seconds from the start, such as 2.5", 0, 1e6),
  move,
};

const shotList = listOfParts(
  { noun: "shot", kinds: SHOT_PARTS, required: [], example: EXAMPLE, maxCount: MAX_SHOTS },
  ({ at, follow, width, tick, time, move }, name): Keyframe => {
    if (follow && (at ?? move)) {
      const remedy = "Leave that out: the view goes where the spaceship does.";
      throw new LifeError("usage", `${name} has both follow and ${at ? "at" : "move"}`, remedy);
    }
    const place = at ?? follow;
    if (!place) throw missingPartError(name, "at", EXAMPLE);
    if (!width && at !== "whole") throw missingPartError(name, "width", EXAMPLE);
    const follows = follow && true;
    return { at: place, follows, width, generation: tick && tick - 1, seconds: time, move };
  },
);

export const shots: ValueKind<Keyframe[]> = {
  expects: `a list of 1 to ${MAX_SHOTS} shots, each such as ${EXAMPLE}`,
  schema: { ...shotList.schema, minItems: 1 },
  read(value) {
    const keyframes = shotList.read(value);
    if (!keyframes?.length) return undefined;
    // Two shots may share a tick, but each must come at a later time than the one before.
    checkOrder(keyframes, "generation", "tick", 0);
    checkOrder(keyframes, "seconds", "time", Number.MIN_VALUE);
    return keyframes;
  },
  write: (keyframes) =>
    keyframes.map(({ at, follows, generation, seconds, ...parts }) => {
      const tick = generation === undefined ? undefined : generation + 1;
      return writeParts(SHOT_PARTS, {
        ...parts,
        [follows ? "follow" : "at"]: at,
        tick,
        time: seconds,
      });
    }),
};

/** Throws unless each `key` that is given is at least `minGap` more than the one before. */
function checkOrder(
  keyframes: Keyframe[],
  key: "generation" | "seconds",
  partName: string,
  minGap: number,
): void {
  let latest = -Infinity;
  keyframes.forEach(({ [key]: value }, at) => {
    if (value === undefined) return;
    if (value - latest < minGap)
      throw new LifeError(
        "usage",
        `shot ${at + 1}'s ${partName} is not after the one before`,
        "List the shots in order.",
      );
    latest = value;
  });
}
