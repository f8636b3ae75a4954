// Reads a rule file's @TREE: a decision tree that looks at one cell of the neighbourhood at each
// depth, and ends in the cell's next state.
//
// After three settings comes a line for each node, children before parents. The nodes are numbered
// from 0, and the last is the root. A line has the node's depth and then an entry for each state.
// At depth 1 the entries are next states, and above that they are the numbers of child nodes.
//
//     num_states=2
//     num_neighbors=4
//     num_nodes=9
//     1 0 0      node 0 looks at the cell itself, and gives state 0 whatever it is
//     1 1 1      node 1 gives state 1
//     2 0 1      node 2 looks at the south neighbour: node 0 if that is dead, or else node 1
//     ...
import { quoted } from "../../core/text.js";
import { MAX_STATES } from "../../rules/rule.js";
import { C, E, N, NE, NW, S, SE, SW, type TransitionTree, W } from "../../rules/table.js";
import type { Line } from "../common/lines.js";
import { ruleFileError, type Section } from "./sections.js";

const SETTING = /^(num_states|num_neighbors|num_nodes)\s*=\s*(\d+)$/;
/** The order in which a tree looks at cells, from its root down, for each num_neighbors. */
const PLACES: Record<number, number[]> = {
  4: [N, W, E, S, C],
  8: [NW, NE, SW, SE, N, W, E, S, C],
};

interface ParsedTree {
  states: number;
  transitions: TransitionTree;
  /** The places at which some node tells states apart. The tree ignores the others. */
  placesThatMatter: number[];
}

export function readTransitionTree(section: Section): ParsedTree {
  const settings: Record<string, number> = {};
  const depths: number[] = [];
  // The entries of all the nodes, one after another. A child is stored as the index of its first.
  const nodes: number[] = [];
  // Bit d is set if some node of depth d has entries that differ.
  let depthsThatMatter = 0;
  let lastLine = section.heading;
  for (const line of section.lines()) {
    lastLine = line;
    const [, key, value] = SETTING.exec(line.text) ?? [];
    if (key && depths.length === 0) {
      settings[key] = Number(value);
      continue;
    }
    const { states, places } = checkSettings(settings, line);
    const [depth = 0, ...entries] = line.text.split(/\s+/, states + 2).map(Number);
    const isWellFormed = entries.length === states && /^[\d\s]+$/.test(line.text);
    if (!isWellFormed || depth < 1 || depth > places.length)
      throw invalidTree(line, `${quoted(line.text)} is not a depth and ${states} numbers`);
    for (const entry of entries) {
      if (depth === 1 ? entry >= states : depths[entry] !== depth - 1) {
        const expected = depth === 1 ? "a state" : `an earlier node of depth ${depth - 1}`;
        throw invalidTree(line, `${entry} is not ${expected}`);
      }
      if (entry !== entries[0]) depthsThatMatter |= 1 << depth;
      nodes.push(depth === 1 ? entry : entry * states);
    }
    depths.push(depth);
  }

  const { states, places } = checkSettings(settings, lastLine);
  if (depths.length !== settings.num_nodes) {
    const problem = `the tree has ${depths.length} nodes, and num_nodes is ${settings.num_nodes}`;
    throw invalidTree(lastLine, problem);
  }
  if (depths.at(-1) !== places.length)
    throw invalidTree(lastLine, `the tree does not end with its root, of depth ${places.length}`);
  const root = nodes.length - states;
  return {
    states,
    transitions: { kind: "tree", places, nodes: Int32Array.from(nodes), root },
    placesThatMatter: places.filter((_, at) => (depthsThatMatter >> (places.length - at)) & 1),
  };
}

/** Returns what the settings mean. If one is missing or out of range, it is reported at `line`. */
function checkSettings(settings: Record<string, number>, line: Line) {
  const { num_states: states = 0, num_neighbors: neighbours = 0, num_nodes: nodes } = settings;
  const places = PLACES[neighbours];
  if (places && states >= 2 && states <= MAX_STATES && nodes !== undefined)
    return { states, places };
  const remedy = `Begin the @TREE with num_states= (2 to ${MAX_STATES}), num_neighbors= (4 or 8) and num_nodes=.`;
  throw ruleFileError(line, "a setting above this line is missing or out of range", remedy);
}

function invalidTree(line: Line, problem: string) {
  return ruleFileError(line, problem, "A program writes a @TREE, so make it or download it again.");
}
