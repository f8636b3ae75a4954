// The kinds of value that options take, such as a number, a size or a colour. A kind is a small
// parser, which reads text from the command line and values from JSON or a program alike. It also
// describes itself, for error messages, shell completions and the manifest's schema.
import colourNames from "color-name";
import { LifeError } from "../../core/errors.js";
import type { Size } from "../../core/geometry.js";
import { didYouMean, formatList, withCommas } from "../../core/text.js";
import { mayNameRuleFile } from "../../formats/find-rule.js";
import { hexOf } from "../../render/colours/colour.js";
import { parseRule } from "../../rules/families.js";

export interface ValueKind<T> {
  /**
   * Gives the value in its checked form, or undefined if it is not of this kind. It may throw a
   * LifeError instead, if it can say more exactly what is wrong.
   */
  read(value: unknown): T | undefined;
  /** Converts a checked value back to what a manifest would have, if the two may differ. */
  write?(value: T): unknown;
  /** Describes the kind, to complete the sentence "It takes ...". */
  expects: string;
  /** The words that the kind accepts, for "Did you mean" and for a shell to complete. */
  words?: readonly string[];
  /** The JSON Schema of the value in a manifest. */
  schema: Record<string, unknown>;
}

/** Gives NaN for anything but a number or decimal text. `Number` alone would take "" and "0x10". */
export function toNumber(value: unknown): number {
  if (typeof value === "number") return value;
  const isDecimal =
    typeof value === "string" && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(value);
  return isDecimal ? Number(value) : NaN;
}

export function number(expects: string, minimum: number, maximum: number): ValueKind<number> {
  return {
    expects,
    schema: { type: "number", minimum, maximum },
    read(value) {
      const parsed = toNumber(value);
      return parsed >= minimum && parsed <= maximum ? parsed : undefined;
    },
  };
}

export function wholeNumber(minimum: number, maximum?: number): ValueKind<number> {
  return {
    expects: `a whole number from ${minimum}${maximum ? ` to ${withCommas(maximum)}` : " up"}`,
    schema: { type: "integer", minimum, maximum },
    read(value) {
      const parsed = toNumber(value);
      return Number.isInteger(parsed) && parsed >= minimum && parsed <= (maximum ?? Infinity)
        ? parsed
        : undefined;
    },
  };
}

/**
 * Matches a power or a decimal number, with an optional term to add or subtract. That term is there
 * because a tick is often a round generation plus one.
 */
const COUNT_SYNTAX = /^(?:(\d{1,9})\^(\d{1,2})|(\d+(?:\.\d+)?(?:[eE]\+?\d+)?))([+-]\d{1,15})?$/;

/** A whole number that may be written as 1e9, 2^30 or 2^30+1. */
export function count(minimum: number, maximum?: number): ValueKind<number> {
  const plain = wholeNumber(minimum, maximum);
  return {
    expects: `${plain.expects}, such as 500, 1e9 or 2^30`,
    schema: { anyOf: [plain.schema, { type: "string", pattern: COUNT_SYNTAX.source }] },
    read(value) {
      const found = typeof value === "string" ? COUNT_SYNTAX.exec(value) : null;
      if (!found) return plain.read(value);
      const [, base, exponent, decimal, addend = 0] = found;
      const first = decimal ? Number(decimal) : Number(BigInt(base!) ** BigInt(exponent!));
      return plain.read(first + Number(addend));
    },
  };
}

export function oneOf<const T extends string | number>(choices: readonly T[]): ValueKind<T> {
  return {
    expects: formatList(choices, "or"),
    words: choices.filter((choice) => typeof choice === "string"),
    schema: { enum: choices },
    read: (value) =>
      choices.find(
        (choice) =>
          choice === value || (typeof value === "string" && String(choice) === value.toLowerCase()),
      ),
  };
}

export function either<A, B>(a: ValueKind<A>, b: ValueKind<B>): ValueKind<A | B> {
  return {
    expects: `${a.expects}, or ${b.expects}`,
    words: [...(a.words ?? []), ...(b.words ?? [])],
    schema: { anyOf: [a.schema, b.schema] },
    read: (value) => a.read(value) ?? b.read(value),
    // Only a value that has become an object needs converting, and at most one kind gives those.
    write: (value) =>
      typeof value === "object" ? (a.write?.(value as A) ?? b.write?.(value as B)) : value,
  };
}

/** Also accepts `false`, which is what the `--no-` form of a flag gives. */
export function orFalse<T>(kind: ValueKind<T>): ValueKind<T | false> {
  return {
    ...kind,
    schema: { anyOf: [kind.schema, { const: false }] },
    read: (value) => (value === false ? false : kind.read(value)),
  };
}

/** A list with at least one item. */
export function listOf<T>(kind: ValueKind<T>, expects: string): ValueKind<T[]> {
  return {
    expects,
    schema: { type: "array", items: kind.schema, minItems: 1 },
    read(value) {
      const parsed = Array.isArray(value) ? Array.from(value, (each) => kind.read(each)) : [];
      return parsed.length > 0 && parsed.every((each) => each !== undefined) ? parsed : undefined;
    },
  };
}

export const flag: ValueKind<boolean> = {
  expects: "true or false",
  schema: { type: "boolean" },
  read: (value) => (typeof value === "boolean" ? value : undefined),
};

export const text: ValueKind<string> = {
  expects: "text",
  schema: { type: "string" },
  read: (value) => (typeof value === "string" ? value : undefined),
};

/**
 * A rule, kept as text. Reading checks it, unless it may name a rule file, which can be looked up
 * only once the pattern's folder is known.
 */
export const rule: ValueKind<string> = {
  ...text,
  expects: "a rule such as B3/S23",
  read(value) {
    if (typeof value !== "string") return undefined;
    try {
      if (!mayNameRuleFile(value)) parseRule(value);
    } catch (error) {
      throw error instanceof LifeError
        ? new LifeError("usage", error.problem, error.remedy)
        : error;
    }
    return value;
  },
};

export const ruleList = listOf(rule, 'a list of rules, such as ["Life", "B36/S23"]');

const folderList = listOf(text, "a folder, or a list of them");

/** One folder or a list of them, read as a list. */
export const folders: ValueKind<string[]> = {
  ...folderList,
  schema: { anyOf: [text.schema, folderList.schema] },
  read: (value) => folderList.read([value].flat()),
};

/** A width and a height. A single number means a square. */
export const size: ValueKind<Size> = {
  expects: "a size such as 80 or 120x60",
  schema: {
    anyOf: [
      { type: "integer", minimum: 1 },
      { type: "string", pattern: "^\\d+([xX]\\d+)?$" },
    ],
  },
  read(value) {
    const isScalar = typeof value === "string" || typeof value === "number";
    const [, width, height = width] =
      (isScalar && /^(\d+)(?:[x\u00d7](\d+))?$/i.exec(String(value))) || [];
    return Number(width) > 0 && Number(height) > 0
      ? { width: Number(width), height: Number(height) }
      : undefined;
  },
  write: ({ width, height }) => `${width}x${height}`,
};

/** A picture's exact size. Both sides must be given, since a single number is its longer side. */
export const exactSize: ValueKind<Size> = {
  ...size,
  expects: "a size such as 640x360",
  schema: { type: "string", pattern: "^\\d+[xX]\\d+$" },
  read: (value) => (typeof value === "string" && /\D/.test(value) ? size.read(value) : undefined),
};

/** A font file's path, or from a program its bytes. */
export const font: ValueKind<string | Uint8Array> = {
  ...text,
  expects: "the path of a TTF or an OTF file",
  read: (value) =>
    ArrayBuffer.isView(value) ? (value as Uint8Array) : text.read(value) || undefined,
};

/** A CSS colour name or hex digits, read as #rrggbb. */
export const colour: ValueKind<string> = {
  expects: "a CSS colour name or hex, such as tomato or #ff6347",
  words: Object.keys(colourNames),
  schema: { type: "string" },
  read(value) {
    const name = typeof value === "string" ? value.toLowerCase().replaceAll(" ", "") : "";
    if (Object.hasOwn(colourNames, name)) {
      return hexOf(colourNames[name as keyof typeof colourNames]);
    }
    const digits = /^#?([\da-f]{6}|[\da-f]{3})$/.exec(name)?.[1];
    return digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  },
};

/** A number of bytes. KB, MB and GB are powers of 1000, and KiB, MiB and GiB of 1024. */
export const bytes: ValueKind<number> = {
  expects: "a size such as 500KB, 5MB or 2MiB",
  schema: { type: ["integer", "string"] },
  read(value) {
    const isScalar = typeof value === "string" || typeof value === "number";
    const match = isScalar ? /^(\d*\.?\d+) ?(?:([kmg])(i?))?b?$/i.exec(String(value)) : null;
    if (!match) return undefined;
    const [, amount, prefix = " ", binaryMark] = match;
    const power = " kmg".indexOf(prefix.toLowerCase());
    return Math.round(Number(amount) * (binaryMark ? 1024 : 1000) ** power) || undefined;
  },
};

/** Gives the second line of the error for a value that the kind has refused. */
export function suggestRemedy(kind: ValueKind<unknown>, value: unknown): string {
  const hint = typeof value === "string" ? didYouMean(value, kind.words ?? []) : "";
  return `${hint}It takes ${kind.expects}.`;
}
