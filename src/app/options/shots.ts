// The value of --shot, and of `shots` in a manifest or the library.
import { LifeError } from "../../core/errors.js";
import { didYouMean, quoted } from "../../core/text.js";
import type { Keyframe } from "../../plan/model/options.js";
import { count, number, offset, suggestRemedy, type ValueKind } from "./kinds.js";

const EXAMPLE = '"at=40,40 width=60 tick=100 time=2.5"';
const MAX_SHOTS = 1000;

const PARTS = {
  at: offset,
  width: { ...count(1, 2 ** 53), expects: "a number of cells from 1 to 2^53" },
  tick: count(1),
  time: number("seconds from the start, such as 2.5", 0, 1e6),
};
const KEYS = Object.keys(PARTS);

const ONE_SHOT = {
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
  schema: { type: "array", items: ONE_SHOT, minItems: 1, maxItems: MAX_SHOTS },
  read(value) {
    if (!Array.isArray(value) || value.length === 0 || value.length > MAX_SHOTS) return undefined;
    const keyframes = value.map((shot: unknown, at) => keyframeOf(shot, `shot ${at + 1}`));
    checkOrder(keyframes, "generation", "tick", 0);
    checkOrder(keyframes, "seconds", "time", Number.MIN_VALUE);
    return keyframes;
  },
};

function keyframeOf(shot: unknown, name: string): Keyframe {
  const given = new Map<string, unknown>();
  for (const [key, value] of entriesOf(shot)) {
    if (!KEYS.includes(key))
      throw usage(
        `${name} has no part called ${quoted(key)}`,
        `${didYouMean(key, KEYS)}Write it as ${EXAMPLE}.`,
      );
    if (given.has(key)) throw usage(`${name} gives ${key} twice`, "Give each shot on its own.");
    if (value !== undefined) given.set(key, value);
  }
  function part<T>(key: string, kind: ValueKind<T>): T | undefined {
    const value = given.get(key);
    const read = kind.read(value);
    if (read !== undefined || !given.has(key)) return read;
    const shown = typeof value === "string" ? quoted(value) : "that";
    throw usage(`${name}'s ${key} cannot be ${shown}`, suggestRemedy(kind, value));
  }
  const [at, width] = [part("at", PARTS.at), part("width", PARTS.width)];
  const [tick, seconds] = [part("tick", PARTS.tick), part("time", PARTS.time)];
  if (!at || !width) {
    const remedy = `Write it in quotes, as ${EXAMPLE}; tick and time may be left out.`;
    throw usage(`${name} has no ${at ? "width" : "at"}`, remedy);
  }
  return { at, width, generation: tick && tick - 1, seconds };
}

function entriesOf(shot: unknown): [string, unknown][] {
  if (typeof shot === "object" && shot !== null && !Array.isArray(shot))
    return Object.entries(shot);
  const text = typeof shot === "string" ? shot.slice(0, 1000).replace(/\s*([=,])\s*/g, "$1") : "";
  // A comma parts two words only before a name, since `at` has one of its own.
  const words = text.split(/\s+|[,;](?=\s*[a-z])/i).filter(Boolean);
  return words.map((word) => [
    word.split("=")[0]!.toLowerCase(),
    word.slice(word.indexOf("=") + 1),
  ]);
}

function checkOrder(
  keyframes: Keyframe[],
  key: "generation" | "seconds",
  word: string,
  minGap: number,
) {
  let latest = -Infinity;
  keyframes.forEach(({ [key]: value }, at) => {
    if (value === undefined) return;
    if (value - latest < minGap)
      throw usage(
        `shot ${at + 1}'s ${word} is not after the one before`,
        "List the shots in order.",
      );
    latest = value;
  });
}

function usage(problem: string, remedy: string): LifeError {
  return new LifeError("usage", problem, remedy);
}
