// The errors for a rule that cannot be run. Each problem is worded to follow the rule's text, as in
// "has 300 states". `parseRule` puts `rule "..."` in front of it.
import { LifeError } from "../core/errors.js";
import { didYouMean, formatList } from "../core/text.js";
import { NAMED_RULES } from "./names.js";
import { MAX_STATES, type RuleFamily } from "./rule.js";

export function invalidRule(problem: string, remedy: string): LifeError {
  return new LifeError("input", problem, remedy);
}

export function checkStates(states: number): void {
  if (states < 2 || states > MAX_STATES)
    throw invalidRule(`has ${states} states`, `A rule has 2 to ${MAX_STATES}.`);
}

/** Kinds of rule that are recognised only so that the error can name them. */
const UNSUPPORTED: [spelling: RegExp, problem: string][] = [
  [/^[bs\d/][\dbscxyz/_]*l[evio]?$/, "has a triangular neighbourhood"],
  [/^(jvn29|nobili32|hutton32)$/, "is one of Golly's built-in von Neumann rules"],
  [/.investigator$/, "is an Investigator rule"],
];

/** Makes the error for a rule that Golly can run and this program cannot. */
export function unsupportedRule(problem: string): LifeError {
  const remedy = "Run it in Golly, or choose another with --rule.";
  return new LifeError("input", `${problem}, which is not supported`, remedy);
}

/**
 * Makes the error for a text that no family could read. It guesses whether the text is a rule of an
 * unsupported kind, a mistake in a notation, or an unknown name.
 */
export function unrecognisedRule(written: string, families: RuleFamily[]): LifeError {
  const text = written.toLowerCase();
  const problem = UNSUPPORTED.find(([spelling]) => spelling.test(text))?.[1];
  if (problem) return unsupportedRule(problem);
  const looksLikeNotation = /^([bs]?[\d/]|$)/.test(text) && !/[a-z]{4}/.test(text);
  if (looksLikeNotation) {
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
