// Compiles a 3x3 rule to WebAssembly when it is first used, and links it to the kernels.
//
//   the rule's table --- synthesis.ts ---> a circuit --- step-loop.ts ---> a module
//
// A lookup in the table would handle one cell, where a gate handles 128. Conway's Life takes about
// 25 operations for those 128 cells, most isotropic rules take 40 to 80, and a random MAP rule 250.
import type { Rule3x3 } from "../../rules/rule-3x3.js";
import { compile, type Memory, type WasmModule, link } from "../../wasm/instance.js";
import { assembleStepLoop } from "./step-loop.js";
import { synthesise } from "./synthesis.js";

/** A batch may go through any number of rules, so the cache is emptied when it has this many. */
const MAX_CACHED_RULES = 32;

/** The modules, by their rules' tables. Each file in a batch has a rule object of its own. */
const modules = new Map<string, WasmModule>();

export function compileRule(rule: Rule3x3): WasmModule {
  const key = rule.table.join("");
  if (!modules.has(key)) {
    if (modules.size >= MAX_CACHED_RULES) modules.clear();
    modules.set(key, compile(assembleStepLoop(synthesise(rule))));
  }
  return modules.get(key)!;
}

/** Returns the imports through which wasm/assembly/strips.ts steps cells in this memory. */
export function importsOfRule(compiled: WasmModule, memory: Memory): object {
  return { strips: link(compiled, memory) };
}
