import { LifeError } from "../core/errors.js";
import { didYouMean } from "../core/suggest.js";
import { NAMED_RULES } from "./names.js";

const FAMILIES: [spelling: RegExp, family: string][] = [
  [/^r\d+,|^\d+(,\d+){4}$/, "a Larger than Life rule"],
  [/^map[\w+/]{6}/, "a MAP rule"],
  [/^[bs\d/][\dbsomp/_-]*h$/, "a hexagonal rule"],
  [/^[bs\d/][\dbsxyz/_]*l[ev]?$/, "a triangular rule"],
  [/^w\d+$/, "a one-dimensional Wolfram rule"],
];

const SUPPORTED =
  "life runs B/S rules (B3/S23), Hensel's letters (B2-a/S12) and Generations (345/2/4).";

/** Says what a rule is that no family could read. `text` is in lower case, without blanks. */
export function refusal(text: string): LifeError {
  const family = FAMILIES.find(([spelling]) => spelling.test(text))?.[1];
  if (family) {
    const remedy = `Run it in Golly, or choose another with --rule. ${SUPPORTED}`;
    return new LifeError("input", `is ${family}, which is not supported`, remedy);
  }
  if (/^([bs]?[\d/]|$)/.test(text) && !/[a-z]{4}/.test(text)) {
    return new LifeError("input", "is not a valid rule", `Check its spelling. ${SUPPORTED}`);
  }
  return new LifeError(
    "input",
    "is a rule table or an unknown name, which is not supported",
    `${didYouMean(text, Object.keys(NAMED_RULES))}Rule tables need Golly. ${SUPPORTED}`,
  );
}
