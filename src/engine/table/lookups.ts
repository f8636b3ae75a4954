// What a table rule makes of one neighbourhood, worked out afresh.
import { lowestBit } from "../../core/arithmetic.js";
import { HISTORY, MARKED_ALIVE, MARKED_DEAD, SUPER_DEAD, WALL } from "../../rules/history.js";
import {
  C,
  type HistoryTransitions,
  type TableRule,
  type TransitionList,
  type TransitionTree,
} from "../../rules/table.js";

/** From the states of a 3x3 square, in reading order, to the next state of its middle. */
export type Lookup = (square: Uint8Array) => number;

/** The counts of this many states fit in one exact number. */
const MAX_COUNTED_STATES = 15;

export function lookupFor({ transitions, states }: TableRule): Lookup {
  if (transitions.kind === "tree") return treeLookup(transitions);
  if (transitions.kind === "marks") return marksLookup(transitions);
  const lookup = listLookup(transitions);
  const hasShortCounts = transitions.symmetries === "permute" && states <= MAX_COUNTED_STATES;
  return hasShortCounts ? byCounts(lookup, transitions.places, states) : lookup;
}

/** Under `permute` only the number of neighbours in each state matters, and few such counts occur. */
function byCounts(lookup: Lookup, places: number[], states: number): Lookup {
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

function treeLookup({ places, nodes, root }: TransitionTree): Lookup {
  return (square) => places.reduce((node, place) => nodes[node + square[place]!]!, root);
}

function marksLookup({ table, keepsHistory }: HistoryTransitions): Lookup {
  return (square) => {
    const state = square[C]!;
    if (state === WALL) return WALL;
    const lives = table[square.reduce((bits, each, at) => bits | ((each & 1) << at), 0)] === 1;
    if (state === SUPER_DEAD) return Number(lives && !square.includes(WALL));
    if (state % 2 === 0) return !lives ? state : state === MARKED_DEAD ? MARKED_ALIVE : 1;
    if (lives && !square.includes(WALL)) return state;
    return state > 1 ? MARKED_DEAD : keepsHistory ? HISTORY : 0;
  };
}

/**
 * Tries 32 transitions at once. A symmetry turns the neighbourhood and not the transitions, so the
 * 40,320 orders of eight neighbours never multiply the list.
 */
function listLookup({ places, symmetries, sets, inputs, outputs }: TransitionList): Lookup {
  const width = places.length;
  const words = Math.ceil(outputs.length / 32);
  const known: (Int32Array | undefined)[] = [];

  /** A bit for each transition whose input accepts a state. The input past the last is any neighbour. */
  function accepting(input: number, state: number): Int32Array {
    const key = state * (width + 1) + input;
    if (known[key]) return known[key];
    const bits = new Int32Array(words);
    const [first, end] = input < width ? [input, input + 1] : [1, width];
    for (let at = 0; at < outputs.length; at++) {
      for (let each = first; each < end; each++)
        bits[at >> 5]! |= sets[inputs[at * width + each]!]![state]! << at;
    }
    return (known[key] = bits);
  }

  /** Of the transitions before `end` that are in all the lists, the first that `fits`. Else `end`. */
  function firstIn(lists: Int32Array[], end: number, fits?: (at: number) => boolean): number {
    for (let word = 0; 32 * word < end; word++) {
      let bits = -1;
      for (let list = 0; list < width && bits !== 0; list++) bits &= lists[list]![word]!;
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
      const lists = states.map((state, input) => accepting(input && width, state));
      first = firstIn(lists, first, (at) =>
        canPair(width, (input, cell) => sets[inputs[at * width + input]!]![states[cell]!] === 1),
      );
    } else {
      for (const order of symmetries)
        first = firstIn(
          order.map((cell, input) => accepting(input, states[cell]!)),
          first,
        );
    }
    return outputs[first] ?? states[0]!;
  };
}

/** Whether each of the inputs from 1 can be given a neighbour of its own that it accepts. */
function canPair(width: number, accepts: (input: number, cell: number) => boolean): boolean {
  const takenBy = Array<number>(width).fill(0);
  let tried = 0;
  // An input may take another's neighbour, if that one can find a new one.
  const pair = (input: number): boolean => {
    for (let cell = 1; cell < width; cell++) {
      if ((tried >> cell) & 1 || !accepts(input, cell)) continue;
      tried |= 1 << cell;
      if (takenBy[cell] !== 0 && !pair(takenBy[cell]!)) continue;
      takenBy[cell] = input;
      return true;
    }
    return false;
  };
  for (let input = 1; input < width; input++, tried = 0) if (!pair(input)) return false;
  return true;
}
