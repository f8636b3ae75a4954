import { LifeError } from "../core/errors.js";
import { didYouMean, formatList } from "../core/text.js";
import { NAMED_RULES } from "./names.js";
import { MAX_STATES, type RuleFamily } from "./rule.js";

/** `problem` goes on from the rule's spelling, as in "has 300 states". */
export function invalidRule(problem: string, remedy: string): LifeError {
  return new LifeError("input", problem, remedy);
}

export function checkStates(states: number): void {
  if (states < 2 || states > MAX_STATES)
    throw invalidRule(`has ${states} states`, `A rule has 2 to ${MAX_STATES}.`);
}

const UNSUPPORTED: [spelling: RegExp, what: string][] = [
  [/^[bs\d/][\dbscxyz/_]*l[evio]?$/, "has a triangular neighbourhood"],
  [/^(jvn29|nobili32|hutton32)$/, "is one of Golly's built-in von Neumann rules"],
  [/.investigator$/, "is an Investigator rule"],
];

/** `problem` goes on from the rule's spelling. */
export function unsupportedRule(problem: string): LifeError {
  const remedy = "Run it in Golly, or choose another with --rule.";
  return new LifeError("input", `${problem}, which is not supported`, remedy);
}

/** Says what kind of rule it is that none of the families could read. */
export function unrecognisedRule(written: string, families: RuleFamily[]): LifeError {
  const text = written.toLowerCase();
  const what = UNSUPPORTED.find(([spelling]) => spelling.test(text))?.[1];
  if (what) return unsupportedRule(what);
  if (/^([bs]?[\d/]|$)/.test(text) && !/[a-z]{4}/.test(text)) {
    const examples = families.flatMap((family) => family.examples);
    const remedy = `Check its spelling. life runs ${formatList([...examples, "rule files"], "and")}.`;
    return new LifeError("input", "is not a valid rule", remedy);
  }
  const hint = didYouMean(text, [...Object.keys(NAMED_RULES), "WireWorld"]);
  return new LifeError(
    "input",
    "is an unknown name, or a rule table whose file was not found",
    `${hint}Put its .rule file beside the pattern, name its folder with --rule-path, or use --rule FILE.rule.`,
  );
}
