// Brian Silverman's WireWorld, with Golly's numbers for its states. An electron's head becomes a
// tail, a tail becomes wire, and wire becomes a head if one or two of its neighbours are heads.
import type { RuleFamily } from "./rule.js";
import { EIGHT_NEIGHBOURS } from "./rule-3x3.js";
import { C, E, N, NE, NW, S, SE, SW, type TableRule, W } from "./table.js";

const HEAD = 1;
const TAIL = 2;
const WIRE = 3;

/** The first four sets each accept one state, so a state's number is also the index of its set. */
const SETS = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0, 0, 0, 1],
  [1, 0, 1, 1],
  [1, 1, 1, 1],
];
/** The index of the set that accepts every state but `HEAD`. */
const NOT_HEAD = 4;
/** The index of the set that accepts every state. */
const ANY = 5;

export const wireWorld: RuleFamily = {
  examples: ["WireWorld"],
  read(text): TableRule | undefined {
    if (text.toLowerCase() !== "wireworld") return undefined;
    const inputs = [
      [HEAD, ...Array<number>(8).fill(ANY)],
      [TAIL, ...Array<number>(8).fill(ANY)],
      [WIRE, HEAD, ANY, ...Array<number>(6).fill(NOT_HEAD)],
    ];
    return {
      name: "WireWorld",
      states: 4,
      range: 1,
      isHexagonal: false,
      fillsEmptySpace: false,
      alwaysSpreads: false,
      neighbours: EIGHT_NEIGHBOURS,
      transitions: {
        kind: "list",
        places: [C, N, NE, E, SE, S, SW, W, NW],
        symmetries: "permute",
        sets: SETS.map((set) => Uint8Array.from(set)),
        inputs: Int32Array.from(inputs.flat()),
        outputs: Uint8Array.of(TAIL, WIRE, HEAD),
      },
      colours: [undefined, "#d8f6ff", "#2f9bff", "#b5702a"],
      stateNames: [undefined, "head", "tail", "wire"],
    };
  },
};
