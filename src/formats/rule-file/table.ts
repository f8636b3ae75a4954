// Reads a rule file's @TABLE, which has three settings and then variables and transitions:
//
//     n_states:3
//     neighborhood:vonNeumann
//     symmetries:rotate4
//     var a={1,2}
//     var b={0,1,2}
//     0,a,b,0,0,a      the cell, its neighbours clockwise from north, and its next state
//
// Each input becomes a set of states. A variable that appears more than once in a transition is
// bound: it stands for the same state everywhere. Sets cannot express that, so the transition is
// expanded into one for each value of its bound variables. The one above becomes:
//
//     0,1,b,0,0,1
//     0,2,b,0,0,2
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { didYouMean, formatList, quoted, withCommas } from "../../core/text.js";
import { MAX_STATES } from "../../rules/rule.js";
import type { TransitionList } from "../../rules/table.js";
import type { Line } from "../common/lines.js";
import {
  expandSymmetry,
  listSymmetryNames,
  NEIGHBOURHOODS,
  type TableNeighbourhood,
} from "./neighbourhoods.js";
import { ruleFileError, type Section } from "./sections.js";

const SETTING = /^(n_states|neighborhood|symmetries)\s*:\s*(.*)/i;
const SETTINGS_REMEDY =
  "Begin the @TABLE with lines such as n_states:4, neighborhood:Moore and symmetries:none.";

interface ParsedTable {
  states: number;
  transitions: TransitionList;
}

export function readTransitionTable(section: Section): ParsedTable {
  // Each setting keeps its line for errors, with just the value as its `text`.
  const settings = new Map<string, Line>();
  // The reader is made at the first line that is not a setting.
  let reader: TableReader | undefined;
  for (const line of section.lines()) {
    const [, key, value = ""] = SETTING.exec(line.text) ?? [];
    if (!key) {
      reader ??= new TableReader(settings, line);
      reader.read(line);
      continue;
    }
    const earlier = settings.get(key.toLowerCase());
    if (reader && earlier && earlier.text !== value) {
      const problem = `${key} changes after the table has begun`;
      throw ruleFileError(line, problem, "Give each setting once, at the top.");
    }
    settings.set(key.toLowerCase(), { ...line, text: value });
  }
  return (reader ?? new TableReader(settings, section.heading)).finish();
}

class TableReader {
  private readonly states: number;
  private readonly neighbourhood: TableNeighbourhood;
  private readonly symmetry: string;
  /**
   * The sets of states that an input can accept. Set n is the single state n, for each of the
   * rule's states, and after those comes a set for each definition of a variable.
   */
  private readonly sets: number[][];
  /** Maps each variable's name to its index in `sets`. */
  private readonly variables = new Map<string, number>();
  /** Transition by transition, an index into `sets` for each input. */
  private readonly inputs: number[] = [];
  /** The next state that each transition gives. */
  private readonly outputs: number[] = [];

  /** A missing setting is reported at `firstLine`. */
  constructor(settings: Map<string, Line>, firstLine: Line) {
    const requireSetting = (key: string) => {
      const line = settings.get(key);
      if (line) return line;
      throw ruleFileError(firstLine, `the table gives no ${key} above this line`, SETTINGS_REMEDY);
    };
    const statesLine = requireSetting("n_states");
    this.states = parseInt(statesLine.text);
    if (!(this.states >= 2 && this.states <= MAX_STATES)) {
      const problem = `n_states is ${quoted(statesLine.text)}`;
      throw ruleFileError(statesLine, problem, `A rule has 2 to ${MAX_STATES} states.`);
    }
    const names = Object.keys(NEIGHBOURHOODS);
    const name = matchChoice(requireSetting("neighborhood"), "neighbourhood", names);
    this.neighbourhood = NEIGHBOURHOODS[name]!;
    const symmetries = listSymmetryNames(this.neighbourhood);
    this.symmetry = matchChoice(requireSetting("symmetries"), "symmetry", symmetries);
    this.sets = Array.from({ length: this.states }, (_, state) => [state]);
  }

  read(line: Line): void {
    if (/^var\s/i.test(line.text)) this.readVariable(line);
    else this.readTransition(line);
  }

  finish(): ParsedTable {
    const { states, neighbourhood } = this;
    const sets = this.sets.map((members) => {
      const isMember = new Uint8Array(states);
      for (const state of members) isMember[state] = 1;
      return isMember;
    });
    const transitions: TransitionList = {
      kind: "list",
      places: neighbourhood.places,
      symmetries: expandSymmetry(neighbourhood, this.symmetry),
      sets,
      inputs: Int32Array.from(this.inputs),
      outputs: Uint8Array.from(this.outputs),
    };
    return { states, transitions };
  }

  /** A variable's members may be states or earlier variables. */
  private readVariable(line: Line): void {
    const [, name, ...members] = line.text.match(/[^\s={},]+/g)!.map(trimPunctuation);
    if (!name || members.length === 0)
      throw ruleFileError(line, "this variable has no states", "Write it as in: var a={0,1,2}");
    if (this.sets.length - this.states === LIMITS.variables)
      throw tableTooLarge(line, `${withCommas(LIMITS.variables)} variables`);
    const states = [...new Set(members.filter(Boolean))].flatMap(
      (member) => this.sets[this.findSet(member, line)]!,
    );
    this.variables.set(name, this.sets.length);
    this.sets.push([...new Set(states)]);
  }

  private readTransition(line: Line): void {
    const { sets, variables } = this;
    const entries = this.splitEntries(line);
    const setIndices = entries.map((entry) => this.findSet(entry, line));
    // Golly expands bound variables in the order of their names. We must too, because the first
    // transition that fits decides the result.
    const bound = [...new Set(entries.filter((entry, at) => entries.indexOf(entry) < at))]
      .filter((entry) => variables.has(entry))
      .sort()
      .map((name) => ({ name, states: sets[variables.get(name)!]! }));
    const result = entries.at(-1)!;
    if (sets[setIndices.at(-1)!]!.length > 1 && !bound.some(({ name }) => name === result)) {
      const problem = `the result ${quoted(result)} could be any of several states`;
      const remedy = "End the line with a state, or with a variable that is one of its inputs.";
      throw ruleFileError(line, problem, remedy);
    }
    const combinations = bound.reduce((product, { states }) => product * states.length, 1);
    if (this.outputs.length + combinations > LIMITS.transitions) {
      const limit = `${withCommas(LIMITS.transitions)} transitions, with its repeated variables written out`;
      throw tableTooLarge(line, limit);
    }
    // A combination's number has a digit for each bound variable, and the first changes fastest.
    for (let combination = 0; combination < combinations; combination++) {
      let digits = combination;
      for (const { name, states } of bound) {
        const state = states[digits % states.length]!;
        entries.forEach((entry, at) => {
          if (entry === name) setIndices[at] = state;
        });
        digits = Math.floor(digits / states.length);
      }
      this.inputs.push(...setIndices.slice(0, -1));
      this.outputs.push(sets[setIndices.at(-1)!]![0]!);
    }
  }

  /** Returns a transition's inputs and its result. Any words after them are taken for a comment. */
  private splitEntries(line: Line): string[] {
    const wanted = this.neighbourhood.places.length + 1;
    const words = line.text
      .split(/[\s,]+/, wanted + 1)
      .map(trimPunctuation)
      .filter(Boolean);
    // If every state is a single digit, the commas may be left out, as in "010002".
    const isPacked =
      this.states <= 10 && /^\d{2,}$/.test(words[0] ?? "") && !line.text.includes(",");
    const entries = isPacked ? words[0]!.slice(0, wanted + 1).split("") : words;
    const extra = entries[wanted] ?? "";
    const hasTooMany = /^\d+$/.test(extra) || this.variables.has(extra);
    if (entries.length >= wanted && !hasTooMany) return entries.slice(0, wanted);
    throw ruleFileError(
      line,
      `${quoted(line.text)} has too ${hasTooMany ? "many" : "few"} entries for a transition`,
      `Give ${wanted}: the cell, its ${wanted - 2} neighbours and the result.`,
    );
  }

  /** Returns the index in `sets` of a state or a variable. */
  private findSet(word: string, line: Line): number {
    const index = this.variables.get(word);
    if (index !== undefined) return index;
    if (!/^\d+$/.test(word)) {
      const problem = `${quoted(word)} is not a state or a variable`;
      throw ruleFileError(line, problem, "Define it above this line, as in: var a={0,1,2}");
    }
    if (Number(word) < this.states) return Number(word);
    const problem = `state ${word.slice(0, 20)} does not exist`;
    throw ruleFileError(line, problem, `Use 0 to ${this.states - 1}, or raise n_states.`);
  }
}

/**
 * Golly reads a number only as far as its digits go, so some published tables have entries such as
 * "2]" and "1;". This removes the punctuation after a number, and a semicolon after any word.
 */
function trimPunctuation(word: string): string {
  return word.replace(/^(\d+)\W+$|^(.*);$/, "$1$2");
}

/** Returns the choice that a setting's value names, in any letter case, or throws. */
function matchChoice(setting: Line, description: string, choices: string[]): string {
  const value = setting.text;
  const found = choices.find((choice) => choice.toLowerCase() === value.toLowerCase());
  if (found) return found;
  const remedy = `${didYouMean(value, choices)}Use ${formatList(choices, "or")}.`;
  throw ruleFileError(setting, `the ${description} ${quoted(value)} is not supported`, remedy);
}

function tableTooLarge(line: Line, limit: string): LifeError {
  const problem = `the table passes the limit of ${limit}`;
  const remedy = "Use fewer variables that repeat, or give the rule as a @TREE.";
  return new LifeError("limit", problem, remedy, { line: line.number });
}
