// Looks up what objects are called. Only Conway's Life has names.
import { capitalise, formatCount, withCommas } from "../../core/text.js";
import { DEFAULT_RULE } from "../../rules/families.js";
import type { Rule } from "../../rules/rule.js";
import { COMMON_NAMES, PATTERN_NAMES } from "./common-names.js";

/** Other spellings by which a pattern may be asked for. */
const ALIASES = new Map([
  ["carrier", "aircraft-carrier"],
  ["figure-8", "figure-eight"],
]);

export interface NamedObject {
  /** The name as it is typed at a shell, such as "long-boat". */
  id: string;
  /** The name with a capital, as a pattern has it. */
  title: string;
  code: string;
}

export function nameOfCode(code: string, rule: Rule): string | undefined {
  return rule.name === DEFAULT_RULE ? COMMON_NAMES[code] : undefined;
}

/** `spelling` is the canonical one of the pattern's cells. */
export function nameOfPattern(spelling: string, rule: Rule): string | undefined {
  const isKnown = rule.name === DEFAULT_RULE && Object.hasOwn(PATTERN_NAMES, spelling);
  return isKnown ? PATTERN_NAMES[spelling] : undefined;
}

/** Lists them from the commonest. */
export function listNamedObjects(): NamedObject[] {
  return Object.entries(COMMON_NAMES).map(([code, name]) => {
    return { id: toId(name), title: capitalise(name), code };
  });
}

/** Capitals do not matter, and nor does what stands between the words. */
export function findNamedObject(typed: string): NamedObject | undefined {
  const wanted = ALIASES.get(toId(typed)) ?? toId(typed);
  return listNamedObjects().find(({ id }) => id === wanted);
}

/** Gives a number that is higher for a rarer object. One with no name is the rarest. */
export function rarityOf(code: string | null): number {
  const codes = Object.keys(COMMON_NAMES);
  return code !== null && code in COMMON_NAMES ? codes.indexOf(code) : codes.length;
}

/** Writes "1 mango" or "5 loaves". A code, or a name with no easy plural, gives "2 x xs8_rr". */
export function formatObjectCount(count: number, name: string): string {
  if (count === 1) return `1 ${name}`;
  if (/\b(and|at|on|tie|with) |[_\d]|[A-Zsx]$/.test(name)) return `${withCommas(count)} x ${name}`;
  const stem = name.replace(/af$/, "ave").replace(/y$/, "ie").replace(/go$/, "goe");
  return formatCount(count, stem);
}

function toId(name: string): string {
  return name
    .toLowerCase()
    .replaceAll("'", "")
    .replace(/[ _-]+/g, "-");
}
