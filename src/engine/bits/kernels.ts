// The kernels for 3x3 rules, and the memories in which they work.
import code from "#wasm/bits";
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { WORDS } from "../../wasm/assembly/bits-layout.js";
import { instantiate, type Memory, type WasmModule } from "../../wasm/instance.js";
import { compileRule, importsOfRule } from "../circuit/compile.js";
import { MemoryPool, SharedMemory } from "../memory/world-words.js";
import { writeStateCount } from "./kernel-rule.js";

/** The exports of wasm/assembly/bits.ts. */
export interface Kernels {
  memory: Memory;
  stepBounded(
    from: number,
    to: number,
    width: number,
    height: number,
    links: number,
    linksEnd: number,
  ): void;
  countPlane(wordsPerBlock: number, end: number, scratch: number): void;
  findBoardBounds(cells: number, width: number, height: number): void;
  findPlaneBounds(wordsPerBlock: number, end: number, parity: number): void;
  paint(
    cells: number,
    rows: number,
    stride: number,
    columns: number,
    bytes: number,
    width: number,
  ): void;
  registerCell(generation: number, block: number, x: number, y: number): void;
  registerBlock(generation: number, block: number): void;
  stepPlane(
    generation: number,
    isFirstStep: boolean,
    approximatesWork: boolean,
    scratch: number,
  ): number;
}

export class BitsMemory extends SharedMemory {
  private rules: Rule3x3[] = [];
  /** The kernels for each of those rules. Each instance is linked to one rule's circuit. */
  private kernels: Kernels[] = [];
  private readonly kernelsByCircuit = new WeakMap<WasmModule, Kernels>();

  /** `rules` has one rule, or two that alternate. The kernels step on from `generation`. */
  kernelsFor(rules: Rule3x3[], generation: number): Kernels {
    if (rules[0] !== this.rules[0] || rules[1] !== this.rules[1]) {
      this.kernels = rules.map((rule) => this.linkTo(compileRule(rule)));
      writeStateCount(rules[0]!.states, this.memory.buffer);
      this.rules = rules;
    }
    return this.kernels[generation % rules.length]!;
  }

  private linkTo(circuit: WasmModule): Kernels {
    const { memory, kernelsByCircuit } = this;
    if (kernelsByCircuit.has(circuit)) return kernelsByCircuit.get(circuit)!;
    const kernels = instantiate<Kernels>(code, memory, {
      ...importsOfRule(circuit, memory),
      "active-list": this.allocator,
      plane: this.allocator,
    });
    kernelsByCircuit.set(circuit, kernels);
    return kernels;
  }
}

export const BITS_MEMORIES = new MemoryPool(() => new BitsMemory(WORDS));
