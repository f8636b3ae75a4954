import { LifeError } from "../core/errors.js";
import { didYouMean } from "../core/suggest.js";
import { listed } from "../core/text.js";
import { NAMED_RULES } from "./names.js";
import type { RuleFamily } from "./rule.js";

const UNSUPPORTED: [spelling: RegExp, family: string][] = [
  [/^r\d+,|^\d+(,\d+){4}$/, "a Larger than Life rule"],
  [/^map[\w+/]{6}/, "a MAP rule"],
  [/^[bs\d/][\dbsomp/_-]*h$/, "a hexagonal rule"],
  [/^[bs\d/][\dbsxyz/_]*l[ev]?$/, "a triangular rule"],
  [/^w\d+$/, "a one-dimensional Wolfram rule"],
];

/** Says what kind of rule it is that none of the families could read. */
export function refusal(written: string, families: RuleFamily[]): LifeError {
  const text = written.toLowerCase();
  const examples = families.flatMap((family) => family.examples);
  const supported = `life runs ${listed(examples, "and")}.`;
  const family = UNSUPPORTED.find(([spelling]) => spelling.test(text))?.[1];
  if (family) {
    const remedy = `Run it in Golly, or choose another with --rule. ${supported}`;
    return new LifeError("input", `is ${family}, which is not supported`, remedy);
  }
  if (/^([bs]?[\d/]|$)/.test(text) && !/[a-z]{4}/.test(text)) {
    return new LifeError("input", "is not a valid rule", `Check its spelling. ${supported}`);
  }
  return new LifeError(
    "input",
    "is a rule table or an unknown name, which is not supported",
    `${didYouMean(text, Object.keys(NAMED_RULES))}Rule tables need Golly. ${supported}`,
  );
}
