// Golly's .rule files (Help > File Formats in Golly).
import { LifeError } from "../../core/errors.js";
import { printable, quoted } from "../../core/text.js";
import { SELF, SIX_NEIGHBOURS } from "../../rules/nearest.js";
import type { TableRule, TransitionList, TransitionTree } from "../../rules/table.js";
import { readColours, readNames } from "./appearance.js";
import { ruleFileError, splitSections } from "./sections.js";
import { readTransitionTable } from "./table.js";
import { readTree } from "./tree.js";

const LONGEST_NAME = 250;

/** `sharedFor` gives the file that has the colours and names which a rule lacks, if there is one. */
export function readRuleFile(
  text: string,
  sharedFor: (name: string) => string | undefined = () => undefined,
  firstLine = 1,
): TableRule {
  const sections = splitSections(text, firstLine);
  const heading = sections.get("RULE")?.heading;
  const name = heading?.text.trim().split(/\s+/, 2)[1];
  if (!heading || !name) {
    const problem = "this is not a rule file: it has no @RULE line with a name";
    throw new LifeError("input", problem, "Begin it with a line such as: @RULE MyRule", {
      line: heading?.number ?? 1,
    });
  }
  // The name goes into the files that we write, and is looked up from there.
  if (/[:/\\]/.test(name) || printable(name) !== name || name.length > LONGEST_NAME)
    throw ruleFileError(
      heading,
      `${quoted(name)} cannot be a rule's name`,
      "Use letters, digits, - and _.",
    );

  const [kind, section] = [...sections].find(([key]) => key === "TABLE" || key === "TREE") ?? [];
  if (!section)
    throw ruleFileError(
      heading,
      "the rule has no @TABLE or @TREE",
      "Give the file that has its transitions.",
    );
  const tree = kind === "TREE" ? readTree(section) : undefined;
  const { states, transitions } = tree ?? readTransitionTable(section);
  const neighbours =
    (tree?.seen ?? transitions.places).reduce((bits, at) => bits | (1 << at), 0) & ~SELF;
  const hasOwnLooks = sections.has("COLORS") && sections.has("NAMES");
  const shared = splitSections((!hasOwnLooks && sharedFor(name)) || "");
  const ownOrShared = (key: string) => sections.get(key) ?? shared.get(key);
  return {
    name,
    states,
    range: 1,
    isHexagonal: neighbours === SIX_NEIGHBOURS,
    fillsEmptySpace: inEmptySpace(transitions) !== 0,
    alwaysSpreads: false,
    transitions,
    neighbours,
    colours: readColours(ownOrShared("COLORS"), states),
    stateNames: readNames(ownOrShared("NAMES"), states),
  };
}

/** What a dead cell among dead cells becomes. */
function inEmptySpace(transitions: TransitionList | TransitionTree): number {
  const { places } = transitions;
  if (transitions.kind === "tree")
    return places.reduce((node) => transitions.nodes[node]!, transitions.root);
  const { sets, inputs, outputs } = transitions;
  const fits = (at: number) =>
    places.every((_, input) => sets[inputs[at * places.length + input]!]![0] === 1);
  return outputs.find((_, at) => fits(at)) ?? 0;
}
