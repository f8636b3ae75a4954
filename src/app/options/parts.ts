// Reads and writes the values that are made of named parts: a shot, a note and an added pattern.
// Each is an object, or text such as "at=40,40 width=60 tick=100 time=2.5".
import { LifeError } from "../../core/errors.js";
import { didYouMean, quoted, withCommas } from "../../core/text.js";
import { suggestRemedy, type ValueKind } from "./kinds.js";

type PartKinds = Record<string, ValueKind<unknown>>;

export interface PartsSyntax<Kinds extends PartKinds> {
  /** What errors call one of the values. They add its number, as in "shot 2". */
  noun: string;
  kinds: Kinds;
  /** In text, this part comes last and takes all the rest, so that it may hold anything. */
  lastPart?: keyof Kinds & string;
  required: (keyof Kinds)[];
  example: string;
  maxCount: number;
}

export type Parts<Kinds extends PartKinds> = {
  [Key in keyof Kinds]?: NonNullable<ReturnType<Kinds[Key]["read"]>>;
};

/** Text beyond this many characters is ignored, unless it belongs to the `lastPart`. */
const MAX_PARTS_LENGTH = 1000;

/** `build` makes a value of its parts, or throws if they do not go together. */
export function listOfParts<Kinds extends PartKinds, T>(
  syntax: PartsSyntax<Kinds>,
  build: (parts: Parts<Kinds>, name: string) => T,
): ValueKind<T[]> {
  const { noun, kinds, required, example, maxCount } = syntax;
  const properties = Object.fromEntries(
    Object.entries(kinds).map(([key, { schema }]) => [key, schema]),
  );
  const object = { type: "object", additionalProperties: false, required, properties };
  return {
    expects: `a list of ${noun}s, each such as ${example}`,
    schema: { type: "array", items: { anyOf: [{ type: "string" }, object] }, maxItems: maxCount },
    read(values) {
      if (!Array.isArray(values)) return undefined;
      if (values.length > maxCount) {
        const problem = `there are ${withCommas(values.length)} ${noun}s, over the limit of ${withCommas(maxCount)}`;
        throw new LifeError("usage", problem, "Give fewer.");
      }
      return Array.from(values, (value: unknown, at) => {
        const name = `${noun} ${at + 1}`;
        return build(readParts(value, name, syntax), name);
      });
    },
  };
}

function readParts<Kinds extends PartKinds>(
  value: unknown,
  name: string,
  { noun, kinds, lastPart, required, example }: PartsSyntax<Kinds>,
): Parts<Kinds> {
  const parts: Record<string, unknown> = {};
  for (const [key, given] of splitParts(value, lastPart)) {
    if (!Object.hasOwn(kinds, key)) {
      // A word with no = is most likely the start of the last part's value.
      const isBare = lastPart && typeof given === "string" && given.toLowerCase() === key;
      const hint = isBare ? `Did you leave out ${lastPart}=? ` : "";
      const remedy = `${didYouMean(key, Object.keys(kinds)) || hint}Write it as ${example}.`;
      throw new LifeError("usage", `${name} has no part called ${quoted(key)}`, remedy);
    }
    if (key in parts)
      throw new LifeError("usage", `${name} gives ${key} twice`, `Give each ${noun} on its own.`);
    if (given === undefined) continue;
    parts[key] = kinds[key]!.read(given);
    if (parts[key] !== undefined) continue;
    const shown = typeof given === "string" ? quoted(given) : "that";
    const remedy = suggestRemedy(kinds[key]!, given);
    throw new LifeError("usage", `${name}'s ${key} cannot be ${shown}`, remedy);
  }
  const missing = required.find((key) => !(key in parts));
  if (!missing) return parts as Parts<Kinds>;
  if (!lastPart || !String(parts[lastPart]).includes(` ${String(missing)}=`))
    throw missingPartError(name, String(missing), example);
  const problem = `${name} has its ${String(missing)} after its ${lastPart}, which takes all the rest`;
  throw new LifeError("usage", problem, `Put ${lastPart}= last, as in ${example}.`);
}

export function missingPartError(name: string, part: string, example: string): LifeError {
  return new LifeError("usage", `${name} has no ${part}`, `Write it in quotes, as ${example}.`);
}

/** Gives the name and the value of each part. */
function splitParts(value: unknown, lastPart: string | undefined): [string, unknown][] {
  if (typeof value === "object" && value !== null && !Array.isArray(value))
    return Object.entries(value);
  const text = typeof value === "string" ? value : "";
  const last = lastPart && new RegExp(String.raw`(?:^|[\s,;])${lastPart}\s*=`, "i").exec(text);
  const start = text
    .slice(0, Math.min(last ? last.index : Infinity, MAX_PARTS_LENGTH))
    .replace(/\s*([=,:/])\s*/g, "$1");
  // A comma separates two parts only if a name follows it, since the value of `at` has a comma too.
  const words = start.split(/\s+|[,;](?=\s*[a-z]|$)/i).filter(Boolean);
  const parts = words.map((word): [string, unknown] => [
    word.split("=")[0]!.toLowerCase(),
    word.slice(word.indexOf("=") + 1),
  ]);
  return last ? [...parts, [lastPart, text.slice(last.index + last[0].length).trim()]] : parts;
}

/** Gives the parts as a manifest would have them, in the order of `kinds`. */
export function writeParts<Kinds extends PartKinds>(kinds: Kinds, parts: Parts<Kinds>): object {
  const entries = Object.entries(kinds).flatMap(([key, kind]) => {
    const value: unknown = parts[key];
    return value === undefined ? [] : [[key, kind.write?.(value) ?? value] as const];
  });
  return Object.fromEntries(entries);
}
