// Parses Golly's .rule files (Help > File Formats in Golly). A file is a series of sections:
//
//     @RULE Name         its name, and then a description
//     @TABLE or @TREE    its transitions (table.ts, tree.ts)
//     @COLORS, @NAMES    how its states look (appearance.ts)
import { LifeError } from "../../core/errors.js";
import { printable, quoted } from "../../core/text.js";
import { SELF, SIX_NEIGHBOURS } from "../../rules/rule-3x3.js";
import type { TableRule, TransitionList, TransitionTree } from "../../rules/table.js";
import { readColours, readStateNames } from "./appearance.js";
import { ruleFileError, splitSections } from "./sections.js";
import { readTransitionTable } from "./table.js";
import { readTransitionTree } from "./tree.js";

const MAX_NAME_LENGTH = 250;

/**
 * If the file lacks colours or the names of states, `findSharedText` is given the rule's name, and
 * may return another file to take them from. `firstLine` is the number of the text's first line.
 */
export function readRuleFile(
  text: string,
  findSharedText: (name: string) => string | undefined = () => undefined,
  firstLine = 1,
): TableRule {
  const sections = splitSections(text, firstLine);
  const heading = sections.get("RULE")?.heading;
  const name = heading?.text.trim().split(/\s+/, 2)[1];
  if (!heading || !name) {
    const problem = "this is not a rule file: it has no @RULE line with a name";
    const remedy = "Begin it with a line such as: @RULE MyRule";
    throw new LifeError("input", problem, remedy, { line: heading?.number ?? 1 });
  }
  // The name goes into the files that we write, and is looked up when they are read again.
  if (/[:/\\]/.test(name) || printable(name) !== name || name.length > MAX_NAME_LENGTH) {
    const problem = `${quoted(name)} cannot be a rule's name`;
    throw ruleFileError(heading, problem, "Use letters, digits, - and _.");
  }

  const [kind, section] = [...sections].find(([key]) => key === "TABLE" || key === "TREE") ?? [];
  if (!section) {
    const remedy = "Give the file that has its transitions.";
    throw ruleFileError(heading, "the rule has no @TABLE or @TREE", remedy);
  }
  const tree = kind === "TREE" ? readTransitionTree(section) : undefined;
  const { states, transitions } = tree ?? readTransitionTable(section);
  // A tree cannot say that it is hexagonal, so we go by the neighbours that affect its result.
  const places = tree?.placesThatMatter ?? transitions.places;
  const neighbours = places.reduce((mask, place) => mask | (1 << place), 0) & ~SELF;

  const hasOwnAppearance = sections.has("COLORS") && sections.has("NAMES");
  const sharedSections = splitSections(hasOwnAppearance ? "" : (findSharedText(name) ?? ""));
  const ownOrShared = (key: string) => sections.get(key) ?? sharedSections.get(key);
  return {
    name,
    states,
    range: 1,
    isHexagonal: neighbours === SIX_NEIGHBOURS,
    fillsEmptySpace: stepEmptySpace(transitions) !== 0,
    alwaysSpreads: false,
    transitions,
    neighbours,
    colours: readColours(ownOrShared("COLORS"), states),
    stateNames: readStateNames(ownOrShared("NAMES"), states),
  };
}

/** Returns the next state of a dead cell whose neighbours are all dead. */
function stepEmptySpace(transitions: TransitionList | TransitionTree): number {
  const { places } = transitions;
  // A node's entry for state 0 is its first.
  if (transitions.kind === "tree")
    return places.reduce((node) => transitions.nodes[node]!, transitions.root);
  const { sets, inputs, outputs } = transitions;
  const acceptsAllDead = (transition: number) =>
    places.every((_, input) => sets[inputs[transition * places.length + input]!]![0] === 1);
  return outputs.find((_, transition) => acceptsAllDead(transition)) ?? 0;
}
