// Reads the values of --shot, or the `shots` of a manifest or a program, as the camera's keyframes.
// A shot is an object, or text such as "at=40,40 width=60 tick=100 time=2.5".
import { LifeError } from "../../core/errors.js";
import { didYouMean, quoted } from "../../core/text.js";
import type { Keyframe } from "../../plan/model/options.js";
import { count, number, offset, suggestRemedy, type ValueKind } from "./kinds.js";

const EXAMPLE = '"at=40,40 width=60 tick=100 time=2.5"';
const MAX_SHOTS = 1000;
/** Any text of a shot beyond this many characters is ignored. */
const MAX_SHOT_LENGTH = 1000;

const PARTS = {
  at: offset,
  width: { ...count(1, 2 ** 53), expects: "a number of cells from 1 to 2^53" },
  tick: count(1),
  time: number("seconds from the start, such as 2.5", 0, 1e6),
};
const PART_NAMES = Object.keys(PARTS);

const SHOT_SCHEMA = {
  anyOf: [
    { type: "string" },
    {
      type: "object",
      additionalProperties: false,
      required: ["at", "width"],
      properties: Object.fromEntries(
        Object.entries(PARTS).map(([key, part]) => [key, part.schema]),
      ),
    },
  ],
};

export const shots: ValueKind<Keyframe[]> = {
  expects: `a list of 1 to ${MAX_SHOTS} shots, each such as ${EXAMPLE}`,
  schema: { type: "array", items: SHOT_SCHEMA, minItems: 1, maxItems: MAX_SHOTS },
  read(value) {
    if (!Array.isArray(value) || value.length === 0 || value.length > MAX_SHOTS) return undefined;
    const keyframes = value.map((shot: unknown, at) => readShot(shot, `shot ${at + 1}`));
    // Two shots may share a tick, but each must come at a later time than the one before.
    checkOrder(keyframes, "generation", "tick", 0);
    checkOrder(keyframes, "seconds", "time", Number.MIN_VALUE);
    return keyframes;
  },
};

function readShot(shot: unknown, name: string): Keyframe {
  const given = new Map<string, unknown>();
  for (const [key, value] of splitShot(shot)) {
    if (!PART_NAMES.includes(key))
      throw new LifeError(
        "usage",
        `${name} has no part called ${quoted(key)}`,
        `${didYouMean(key, PART_NAMES)}Write it as ${EXAMPLE}.`,
      );
    if (given.has(key))
      throw new LifeError("usage", `${name} gives ${key} twice`, "Give each shot on its own.");
    if (value !== undefined) given.set(key, value);
  }
  function readPart<T>(key: string, kind: ValueKind<T>): T | undefined {
    const value = given.get(key);
    const parsed = kind.read(value);
    if (parsed !== undefined || !given.has(key)) return parsed;
    const shown = typeof value === "string" ? quoted(value) : "that";
    throw new LifeError("usage", `${name}'s ${key} cannot be ${shown}`, suggestRemedy(kind, value));
  }
  const at = readPart("at", PARTS.at);
  const width = readPart("width", PARTS.width);
  const tick = readPart("tick", PARTS.tick);
  const seconds = readPart("time", PARTS.time);
  if (!at || !width) {
    const remedy = `Write it in quotes, as ${EXAMPLE}; tick and time may be left out.`;
    throw new LifeError("usage", `${name} has no ${at ? "width" : "at"}`, remedy);
  }
  return { at, width, generation: tick && tick - 1, seconds };
}

/** Gives the name and the value of each of a shot's parts. */
function splitShot(shot: unknown): [string, unknown][] {
  if (typeof shot === "object" && shot !== null && !Array.isArray(shot))
    return Object.entries(shot);
  const text =
    typeof shot === "string" ? shot.slice(0, MAX_SHOT_LENGTH).replace(/\s*([=,])\s*/g, "$1") : "";
  // A comma separates two parts only if a name follows it, since the value of `at` has a comma too.
  const words = text.split(/\s+|[,;](?=\s*[a-z])/i).filter(Boolean);
  return words.map((word) => [
    word.split("=")[0]!.toLowerCase(),
    word.slice(word.indexOf("=") + 1),
  ]);
}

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
