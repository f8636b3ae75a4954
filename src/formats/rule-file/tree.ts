// A rule file's @TREE: three numbers, and then a line for each node, from the bottom up.
import { quoted } from "../../core/text.js";
import { MAX_STATES } from "../../rules/rule.js";
import { C, E, N, NE, NW, S, SE, SW, type TransitionTree, W } from "../../rules/table.js";
import type { Line } from "../common/lines.js";
import { ruleFileError, type Section } from "./sections.js";

const SETTING = /^(num_states|num_neighbors|num_nodes)\s*=\s*(\d+)$/;
const PLACES: Record<number, number[]> = {
  4: [N, W, E, S, C],
  8: [NW, NE, SW, SE, N, W, E, S, C],
};
const MAKE_AGAIN = "A program writes a @TREE, so make it or download it again.";

export function readTree(section: Section) {
  const settings: Record<string, number> = {};
  const depths: number[] = [];
  const nodes: number[] = [];
  /** A bit for each depth at which some node tells states apart. */
  let deciding = 0;
  let last = section.heading;
  for (const line of section.lines()) {
    last = line;
    const [, key, value] = SETTING.exec(line.text) ?? [];
    if (key && depths.length === 0) {
      settings[key] = Number(value);
      continue;
    }
    const { states, places } = shapeOf(settings, line);
    const [depth = 0, ...entries] = line.text.split(/\s+/, states + 2).map(Number);
    if (
      entries.length !== states ||
      !/^[\d\s]+$/.test(line.text) ||
      depth < 1 ||
      depth > places.length
    )
      throw ruleFileError(
        line,
        `${quoted(line.text)} is not a depth and ${states} numbers`,
        MAKE_AGAIN,
      );
    for (const entry of entries) {
      if (depth === 1 ? entry >= states : depths[entry] !== depth - 1) {
        const what = depth === 1 ? "a state" : `an earlier node of depth ${depth - 1}`;
        throw ruleFileError(line, `${entry} is not ${what}`, MAKE_AGAIN);
      }
      if (entry !== entries[0]) deciding |= 1 << depth;
      nodes.push(depth === 1 ? entry : entry * states);
    }
    depths.push(depth);
  }

  const { states, places } = shapeOf(settings, last);
  if (depths.length !== settings.num_nodes)
    throw ruleFileError(
      last,
      `the tree has ${depths.length} nodes, and num_nodes is ${settings.num_nodes}`,
      MAKE_AGAIN,
    );
  if (depths.at(-1) !== places.length)
    throw ruleFileError(
      last,
      `the tree does not end with its root, of depth ${places.length}`,
      MAKE_AGAIN,
    );
  const root = nodes.length - states;
  const transitions: TransitionTree = { kind: "tree", places, nodes: Int32Array.from(nodes), root };
  return {
    states,
    transitions,
    seen: places.filter((_, at) => (deciding >> (places.length - at)) & 1),
  };
}

function shapeOf(settings: Record<string, number>, line: Line) {
  const { num_states: states = 0, num_neighbors: neighbours = 0, num_nodes: nodes } = settings;
  const places = PLACES[neighbours];
  if (places && states >= 2 && states <= MAX_STATES && nodes !== undefined)
    return { states, places };
  const remedy = `Begin the @TREE with num_states= (2 to ${MAX_STATES}), num_neighbors= (4 or 8) and num_nodes=.`;
  throw ruleFileError(line, "a setting above this line is missing or out of range", remedy);
}
