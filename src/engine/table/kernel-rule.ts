// Tells a kernel that uses wasm/assembly/transitions.ts which table rule to look cells up under.
//
// A kernel gives a neighbourhood as three numbers: the rows above, here and below. Each has a byte
// for each of its three cells, with the leftmost lowest, so that it can be read in one load.
import { FOUR_NEIGHBOURS, SELF } from "../../rules/rule-3x3.js";
import type { TableRule } from "../../rules/table.js";
import {
  BY_CROSS,
  BY_HASH,
  BY_SQUARE,
  CACHE,
  CACHE_BYTES,
} from "../../wasm/assembly/table-layout.js";
import { instantiate, type Memory } from "../../wasm/instance.js";
import { createLookup, type Lookup } from "./lookups.js";

export interface TableKernels {
  memory: Memory;
  setRule(kind: number, above: number, here: number, below: number, hasBirths: boolean): void;
}

/** What has been learnt of a rule, which outlasts its turn in a kernel. */
interface KnownRule {
  lookup: Lookup;
  /** The cache as it was when another rule took its place. */
  cache?: Uint8Array;
}

const knownRules = new WeakMap<TableRule["transitions"], KnownRule>();

/**
 * An instance of a kernel, and the rule that it is using. One instance serves any number of rules
 * in turn, since a memory for each would use up the address space in a batch or a comparison.
 */
export class RuleKernel<Kernels extends TableKernels> {
  private readonly kernels: Kernels;
  private readonly square = new Uint8Array(9);
  private transitions: TableRule["transitions"] | undefined;
  private known: KnownRule | undefined;

  constructor(code: string, memory: Memory, imports = {}) {
    const transitions = { lookUp: this.lookUp.bind(this) };
    this.kernels = instantiate<Kernels>(code, memory, { ...imports, transitions });
  }

  /** Returns the kernel's exports, which go by this rule until another is asked for. */
  using(rule: TableRule): Kernels {
    if (rule.transitions !== this.transitions) this.switchTo(rule);
    return this.kernels;
  }

  private switchTo(rule: TableRule): void {
    const { transitions, neighbours } = rule;
    if (!knownRules.has(transitions)) knownRules.set(transitions, { lookup: createLookup(rule) });
    const known = knownRules.get(transitions)!;
    const cache = new Uint8Array(this.kernels.memory.buffer, CACHE, CACHE_BYTES);
    if (this.known) (this.known.cache ??= new Uint8Array(CACHE_BYTES)).set(cache);
    if (known.cache) cache.set(known.cache);
    else if (this.known) cache.fill(0);
    this.transitions = transitions;
    this.known = known;
    this.kernels.setRule(
      cacheKindOf(rule),
      byteMaskOf(neighbours),
      byteMaskOf((neighbours | SELF) >> 3),
      byteMaskOf(neighbours >> 6),
      hasBirths(rule),
    );
  }

  private lookUp(above: number, here: number, below: number): number {
    const { square } = this;
    for (let column = 0; column < 3; column++) {
      square[column] = above >> (8 * column);
      square[column + 3] = here >> (8 * column);
      square[column + 6] = below >> (8 * column);
    }
    return this.known!.lookup(square);
  }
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
