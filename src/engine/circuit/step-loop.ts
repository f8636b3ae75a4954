// Writes the loop that steps cells under one 3x3 rule, as WebAssembly with the rule's circuit in
// it.
//
// The cells are bits. A strip is a column of them 32 wide, stored as one word for each row from the
// top down, with bit 0 leftmost. A vector holds four rows. The step is bit-sliced: it never looks
// at one cell's neighbours, but puts whole vectors through the gates, and so steps 128 cells at
// once.
//
// The circuit's inputs come from shifting a row one cell each way. The three copies are also added
// up. The sums are from 0 to 3, so they take two words, one for each binary digit:
//
//   left       0 0 1 1 1 0 0     each cell's left neighbour
//   centre     0 1 1 1 0 0 0
//   right      1 1 1 0 0 0 0
//              -------------
//   sum        1 2 3 2 1 0 0
//   ones       1 0 1 0 1 0 0     left XOR centre XOR right
//   twos       0 1 1 1 0 0 0     set where at least two of the three are
//
// To step rows 0 to 3, the loop has these values for rows -1 to 2 from its last iteration, and
// works them out for rows 3 to 6. The rows above, here and below are then slices of those two
// vectors. It works out every value, since an optimising compiler drops those that no gate uses.
import { assemble, type Code, doWhile, i32, i32x4, local, v128 } from "../../wasm/assembler.js";
import { WORDS } from "../../wasm/assembly/bits-layout.js";
import { type Gate, listGates, ROW_VALUES, type RowValue, type Signal } from "./gates.js";

// The locals. wasm/assembly/strips.ts declares the function, and says what its parameters are.
const [WEST, CENTRE, EAST, OUT, END] = [0, 1, 2, 3, 4];
const PARAMETERS = 5;
/** The first of the row values for rows -1 to 2, and of those for rows 3 to 6. */
const UPPER = PARAMETERS;
const LOWER = UPPER + ROW_VALUES.length;
/** Each gate has a local, from this one on. */
const FIRST_GATE = LOWER + ROW_VALUES.length;

const ROW_BYTES = 4;
const VECTOR_BYTES = 16;

/** Returns a module whose `stepRows` writes `output` for each cell. */
export function assembleStepLoop(output: Signal): Uint8Array {
  const gates = [...listGates(output.gate)];
  const locals = new Map(gates.map((gate, at) => [gate, FIRST_GATE + at]));
  const get = (gate: Gate) => local.get(locals.get(gate)!);
  const compute = (gate: Gate) =>
    gate.kind === "input"
      ? readInput(gate.row, gate.value)
      : v128[gate.kind](...gate.operands.map(get));
  const next = output.isNegated ? v128.not(get(output.gate)) : get(output.gate);
  const iteration = [
    computeRowValues(LOWER, 3),
    gates.map((gate) => local.set(locals.get(gate)!, compute(gate))),
    v128.store(local.get(OUT), WORDS, next),
    ROW_VALUES.map((_, at) => local.set(UPPER + at, local.get(LOWER + at))),
    [WEST, CENTRE, EAST, OUT].map((strip) =>
      local.set(strip, i32.add(local.get(strip), i32.const(VECTOR_BYTES))),
    ),
  ];
  return assemble({
    name: "stepRows",
    parameters: PARAMETERS,
    vectors: 2 * ROW_VALUES.length + gates.length,
    body: [
      computeRowValues(UPPER, -1),
      doWhile(iteration, i32.lessThan(local.get(OUT), local.get(END))),
    ],
  });
}

/** Sets the locals from `first` on to the values of the four rows that start at `row`. */
function computeRowValues(first: number, row: number): Code {
  const get = (value: RowValue) => local.get(first + ROW_VALUES.indexOf(value));
  const set = (value: RowValue, code: Code) => local.set(first + ROW_VALUES.indexOf(value), code);
  const [left, centre, right] = [get("left"), get("centre"), get("right")];
  const lastOfWest = i32x4.shiftRight(loadRows(WEST, row), i32.const(31));
  const firstOfEast = i32x4.shiftLeft(loadRows(EAST, row), i32.const(31));
  return [
    set("centre", loadRows(CENTRE, row)),
    set("left", v128.or(i32x4.add(centre, centre), lastOfWest)),
    set("right", v128.or(i32x4.shiftRight(centre, i32.const(1)), firstOfEast)),
    set("ones", v128.xor(v128.xor(left, right), centre)),
    set("twos", v128.or(v128.and(left, right), v128.and(v128.xor(left, right), centre))),
  ];
}

/** `row` is 0 for the rows above those that are being stepped, 1 for those, and 2 for below. */
function readInput(row: number, value: RowValue): Code {
  if (value === "centre") return loadRows(CENTRE, row - 1);
  const at = ROW_VALUES.indexOf(value);
  const upper = local.get(UPPER + at);
  return row === 0 ? upper : v128.slice(upper, local.get(LOWER + at), row * ROW_BYTES);
}

function loadRows(strip: number, row: number): Code {
  return v128.load(local.get(strip), WORDS + row * ROW_BYTES);
}
