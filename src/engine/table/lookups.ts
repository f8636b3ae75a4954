// Works out what a table rule makes of one neighbourhood, for each of the three forms that such a
// rule can take. wasm/assembly/transitions.ts remembers the answers.
import { lowestBit } from "../../core/arithmetic.js";
import { HISTORY, MARKED_ALIVE, MARKED_DEAD, SUPER_DEAD, WALL } from "../../rules/history.js";
import {
  C,
  type HistoryTransitions,
  type TableRule,
  type TransitionList,
  type TransitionTree,
} from "../../rules/table.js";

/** Takes the states of a 3x3 square, in reading order, and returns the next state of its centre. */
export type Lookup = (square: Uint8Array) => number;

/** With up to this many states, the neighbour counts of them all fit in one exact number. */
const MAX_COUNTED_STATES = 15;

export function createLookup({ transitions, states }: TableRule): Lookup {
  if (transitions.kind === "tree") return createTreeLookup(transitions);
  if (transitions.kind === "marks") return createHistoryLookup(transitions);
  const lookup = createListLookup(transitions);
  const canCacheByCounts = transitions.symmetries === "permute" && states <= MAX_COUNTED_STATES;
  return canCacheByCounts ? cacheByCounts(lookup, transitions.places, states) : lookup;
}

/**
 * Under the `permute` symmetry only the number of neighbours in each state matters, and few such
 * combinations occur. The cache's key has the cell's own state as its lowest digit, and then a
 * digit for the count of each state.
 */
function cacheByCounts(lookup: Lookup, places: number[], states: number): Lookup {
  const known = new Map<number, number>();
  const weights = [states];
  while (weights.length < states) weights.push(weights.at(-1)! * places.length);
  return (square) => {
    let key = square[C]!;
    for (let at = 1; at < places.length; at++) key += weights[square[places[at]!]!]!;
    if (!known.has(key)) known.set(key, lookup(square));
    return known.get(key)!;
  };
}

function createTreeLookup({ places, nodes, root }: TransitionTree): Lookup {
  return (square) => places.reduce((node, place) => nodes[node + square[place]!]!, root);
}

/**
 * In LifeHistory the odd states are alive. The two-state rule decides whether a cell lives, and the
 * cell's old state then decides which state that gives it.
 */
function createHistoryLookup({ table, keepsHistory }: HistoryTransitions): Lookup {
  return (square) => {
    const state = square[C]!;
    if (state === WALL) return WALL;
    const lives = table[square.reduce((bits, each, at) => bits | ((each & 1) << at), 0)] === 1;
    if (state === SUPER_DEAD) return Number(lives && !square.includes(WALL));
    if (state % 2 === 0) {
      if (!lives) return state;
      return state === MARKED_DEAD ? MARKED_ALIVE : 1;
    }
    if (lives && !square.includes(WALL)) return state;
    if (state > 1) return MARKED_DEAD;
    return keepsHistory ? HISTORY : 0;
  };
}

/**
 * Finds the first transition of a list that matches. For each input and state it keeps a bit set of
 * the transitions that accept that state there, so ANDing one set for each cell tests 32
 * transitions at once. A symmetry is applied to the neighbourhood and not to the transitions, so
 * the 40,320 orders of eight neighbours never multiply the list.
 */
function createListLookup({ places, symmetries, sets, inputs, outputs }: TransitionList): Lookup {
  const width = places.length;
  // Input 0 is the cell itself. This extra input accepts whatever any neighbour's input does.
  const anyNeighbour = width;
  const words = Math.ceil(outputs.length / 32);
  const known: (Int32Array | undefined)[] = [];

  /** Returns a bit for each transition whose `input` accepts `state`. */
  function findAccepting(input: number, state: number): Int32Array {
    const key = state * (width + 1) + input;
    if (known[key]) return known[key];
    const bits = new Int32Array(words);
    const first = input === anyNeighbour ? 1 : input;
    const end = input === anyNeighbour ? width : input + 1;
    for (let at = 0; at < outputs.length; at++) {
      for (let each = first; each < end; each++)
        bits[at >> 5]! |= sets[inputs[at * width + each]!]![state]! << at;
    }
    known[key] = bits;
    return bits;
  }

  /**
   * Returns the first transition before `end` that is in every set and that `fits`. If there is
   * none it returns `end`.
   */
  function findFirstMatch(
    bitSets: Int32Array[],
    end: number,
    fits?: (at: number) => boolean,
  ): number {
    for (let word = 0; 32 * word < end; word++) {
      let bits = -1;
      for (let set = 0; set < width && bits !== 0; set++) bits &= bitSets[set]![word]!;
      for (; bits !== 0; bits &= bits - 1) {
        const at = 32 * word + lowestBit(bits);
        if (at >= end || !fits || fits(at)) return Math.min(at, end);
      }
    }
    return end;
  }

  return (square) => {
    const states = places.map((place) => square[place]!);
    let first = outputs.length;
    if (symmetries === "permute") {
      // Here the sets only rule transitions out. One that is left must still pair each of its
      // inputs with a different neighbour.
      const candidates = states.map((state, input) =>
        findAccepting(input === 0 ? 0 : anyNeighbour, state),
      );
      first = findFirstMatch(candidates, first, (at) =>
        canMatchAll(
          width,
          (input, cell) => sets[inputs[at * width + input]!]![states[cell]!] === 1,
        ),
      );
    } else {
      for (const order of symmetries) {
        const bitSets = order.map((cell, input) => findAccepting(input, states[cell]!));
        first = findFirstMatch(bitSets, first);
      }
    }
    // If no transition matches, the cell stays as it is.
    return outputs[first] ?? states[0]!;
  };
}

/**
 * Whether each input from 1 on can be given a different neighbour that it accepts. This is
 * bipartite matching, by augmenting paths.
 */
function canMatchAll(width: number, accepts: (input: number, cell: number) => boolean): boolean {
  const inputByCell = Array<number>(width).fill(0);
  let tried = 0;
  // An input may take another input's neighbour, if that other can be assigned a new one.
  const assign = (input: number): boolean => {
    for (let cell = 1; cell < width; cell++) {
      if ((tried >> cell) & 1 || !accepts(input, cell)) continue;
      tried |= 1 << cell;
      if (inputByCell[cell] !== 0 && !assign(inputByCell[cell]!)) continue;
      inputByCell[cell] = input;
      return true;
    }
    return false;
  };
  for (let input = 1; input < width; input++) {
    tried = 0;
    if (!assign(input)) return false;
  }
  return true;
}
