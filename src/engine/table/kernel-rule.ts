// Starts a kernel that looks cells up under a table rule, with wasm/assembly/transitions.ts.
//
// A kernel gives a neighbourhood as three numbers: the rows above, here and below. Each has a byte
// for each of its three cells, with the leftmost lowest, so that it can be read in one load.
import { FOUR_NEIGHBOURS, SELF } from "../../rules/rule-3x3.js";
import type { TableRule } from "../../rules/table.js";
import { BY_CROSS, BY_HASH, BY_SQUARE } from "../../wasm/assembly/table-layout.js";
import { instantiate, type Memory } from "../../wasm/instance.js";
import { createLookup, type Lookup } from "./lookups.js";

export interface TableKernels {
  memory: Memory;
  setRule(kind: number, above: number, here: number, below: number, hasBirths: boolean): void;
}

/** A lookup indexes the rule's transitions as it goes, so every kernel for a rule shares one. */
const lookups = new WeakMap<TableRule["transitions"], Lookup>();

export function instantiateForRule<Kernels extends TableKernels>(
  code: string,
  memory: Memory,
  rule: TableRule,
  imports = {},
): Kernels {
  const { transitions, neighbours } = rule;
  if (!lookups.has(transitions)) lookups.set(transitions, createLookup(rule));
  const lookup = lookups.get(transitions)!;
  const square = new Uint8Array(9);
  function lookUp(above: number, here: number, below: number): number {
    for (let column = 0; column < 3; column++) {
      square[column] = above >> (8 * column);
      square[column + 3] = here >> (8 * column);
      square[column + 6] = below >> (8 * column);
    }
    return lookup(square);
  }
  const kernels = instantiate<Kernels>(code, memory, { ...imports, transitions: { lookUp } });
  kernels.setRule(
    cacheKindOf(rule),
    byteMaskOf(neighbours),
    byteMaskOf((neighbours | SELF) >> 3),
    byteMaskOf(neighbours >> 6),
    hasBirths(rule),
  );
  return kernels;
}

function cacheKindOf({ states, neighbours }: TableRule): number {
  if (states <= 16 && (neighbours & ~FOUR_NEIGHBOURS) === 0) return BY_CROSS;
  return states <= 4 ? BY_SQUARE : BY_HASH;
}

/** Turns each of the three lowest bits into a byte of all ones or all zeros. */
function byteMaskOf(bits: number): number {
  return (bits & 1) * 0xff + ((bits >> 1) & 1) * 0xff00 + ((bits >> 2) & 1) * 0xff_0000;
}

/** Whether a dead cell may come alive. In WireWorld none does, so none needs to be looked up. */
function hasBirths({ transitions }: TableRule): boolean {
  if (transitions.kind !== "list") return true;
  const { sets, inputs, outputs, places } = transitions;
  return outputs.some((output, at) => output !== 0 && sets[inputs[at * places.length]!]![0] !== 0);
}
