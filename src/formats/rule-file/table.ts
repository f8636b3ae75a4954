// A rule file's @TABLE: three settings, and then variables and transitions.
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { didYouMean, formatList, quoted, withCommas } from "../../core/text.js";
import { MAX_STATES } from "../../rules/rule.js";
import type { TransitionList } from "../../rules/table.js";
import type { Line } from "../common/lines.js";
import {
  expandSymmetry,
  type Neighbourhood,
  NEIGHBOURHOODS,
  symmetryNamesOf,
} from "./neighbourhoods.js";
import { ruleFileError, type Section } from "./sections.js";

const SETTING = /^(n_states|neighborhood|symmetries)\s*:\s*(.*)/i;
const THE_SETTINGS =
  "Begin the @TABLE with lines such as n_states:4, neighborhood:Moore and symmetries:none.";

export function readTransitionTable(section: Section): {
  states: number;
  transitions: TransitionList;
} {
  const settings = new Map<string, Line>();
  let reader: ListReader | undefined;
  for (const line of section.lines()) {
    const [, key, value = ""] = SETTING.exec(line.text) ?? [];
    const earlier = key && settings.get(key.toLowerCase());
    if (key && reader && earlier && earlier.text !== value)
      throw ruleFileError(
        line,
        `${key} changes after the table has begun`,
        "Give each setting once, at the top.",
      );
    if (key) settings.set(key.toLowerCase(), { ...line, text: value });
    else (reader ??= new ListReader(settings, line)).read(line);
  }
  return (reader ?? new ListReader(settings, section.heading)).finish();
}

class ListReader {
  private readonly states: number;
  private readonly layout: Neighbourhood;
  private readonly symmetry: string;
  /** The states of each different input. The first are the single states, by their numbers. */
  private readonly sets: number[][];
  private readonly variables = new Map<string, number>();
  private readonly inputs: number[] = [];
  private readonly outputs: number[] = [];

  constructor(settings: Map<string, Line>, first: Line) {
    const settingOf = (key: string) => {
      const line = settings.get(key);
      if (line) return line;
      throw ruleFileError(first, `the table gives no ${key} above this line`, THE_SETTINGS);
    };
    const count = settingOf("n_states");
    this.states = parseInt(count.text);
    if (!(this.states >= 2 && this.states <= MAX_STATES))
      throw ruleFileError(
        count,
        `n_states is ${quoted(count.text)}`,
        `A rule has 2 to ${MAX_STATES} states.`,
      );
    this.layout =
      NEIGHBOURHOODS[
        oneOf(Object.keys(NEIGHBOURHOODS), "neighbourhood", settingOf("neighborhood"))
      ]!;
    this.symmetry = oneOf(symmetryNamesOf(this.layout), "symmetry", settingOf("symmetries"));
    this.sets = Array.from({ length: this.states }, (_, state) => [state]);
  }

  read(line: Line): void {
    if (/^var\s/i.test(line.text)) this.readVariable(line);
    else this.readTransition(line);
  }

  finish(): { states: number; transitions: TransitionList } {
    const { states, layout } = this;
    const sets = this.sets.map((members) => {
      const set = new Uint8Array(states);
      for (const state of members) set[state] = 1;
      return set;
    });
    const [inputs, outputs] = [Int32Array.from(this.inputs), Uint8Array.from(this.outputs)];
    const symmetries = expandSymmetry(layout, this.symmetry);
    return {
      states,
      transitions: { kind: "list", places: layout.places, symmetries, sets, inputs, outputs },
    };
  }

  private readVariable(line: Line): void {
    const [, name, ...members] = line.text.match(/[^\s={},]+/g)!.map(withoutStrayMarks);
    if (!name || members.length === 0)
      throw ruleFileError(line, "this variable has no states", "Write it as in: var a={0,1,2}");
    if (this.sets.length - this.states === LIMITS.variables)
      throw overLimit(line, `${withCommas(LIMITS.variables)} variables`);
    const states = [...new Set(members.filter(Boolean))].flatMap(
      (member) => this.sets[this.setOf(member, line)]!,
    );
    this.variables.set(name, this.sets.push([...new Set(states)]) - 1);
  }

  private readTransition(line: Line): void {
    const { sets, variables } = this;
    const entries = this.entriesOf(line);
    const chosen = entries.map((entry) => this.setOf(entry, line));
    // A variable that comes twice has one state in both places. So the line is written out for each, in
    // Golly's order, which decides the result if several fit.
    const repeated = [...new Set(entries.filter((entry, at) => entries.indexOf(entry) < at))]
      .filter((entry) => variables.has(entry))
      .sort()
      .map((name) => ({ name, states: sets[variables.get(name)!]! }));
    const result = entries.at(-1)!;
    if (sets[chosen.at(-1)!]!.length > 1 && !repeated.some(({ name }) => name === result)) {
      const remedy = "End the line with a state, or with a variable that is one of its inputs.";
      throw ruleFileError(
        line,
        `the result ${quoted(result)} could be any of several states`,
        remedy,
      );
    }
    const count = repeated.reduce((product, { states }) => product * states.length, 1);
    if (this.outputs.length + count > LIMITS.transitions)
      throw overLimit(
        line,
        `${withCommas(LIMITS.transitions)} transitions, with its repeated variables written out`,
      );
    for (let way = 0; way < count; way++) {
      let rest = way;
      for (const { name, states } of repeated) {
        entries.forEach(
          (entry, at) => entry === name && (chosen[at] = states[rest % states.length]!),
        );
        rest = Math.floor(rest / states.length);
      }
      this.inputs.push(...chosen.slice(0, -1));
      this.outputs.push(sets[chosen.at(-1)!]![0]!);
    }
  }

  /** The inputs and the result. Any words after them are taken for a remark. */
  private entriesOf(line: Line): string[] {
    const wanted = this.layout.places.length + 1;
    const words = line.text
      .split(/[\s,]+/, wanted + 1)
      .map(withoutStrayMarks)
      .filter(Boolean);
    const isBare = this.states <= 10 && /^\d{2,}$/.test(words[0] ?? "") && !line.text.includes(",");
    const entries = isBare ? words[0]!.slice(0, wanted + 1).split("") : words;
    const extra = entries[wanted] ?? "";
    const hasMore = /^\d+$/.test(extra) || this.variables.has(extra);
    if (entries.length >= wanted && !hasMore) return entries.slice(0, wanted);
    throw ruleFileError(
      line,
      `${quoted(line.text)} has too ${hasMore ? "many" : "few"} entries for a transition`,
      `Give ${wanted}: the cell, its ${wanted - 2} neighbours and the result.`,
    );
  }

  private setOf(word: string, line: Line): number {
    const set = this.variables.get(word);
    if (set !== undefined) return set;
    if (!/^\d+$/.test(word))
      throw ruleFileError(
        line,
        `${quoted(word)} is not a state or a variable`,
        "Define it above this line, as in: var a={0,1,2}",
      );
    if (Number(word) < this.states) return Number(word);
    throw ruleFileError(
      line,
      `state ${word.slice(0, 20)} does not exist`,
      `Use 0 to ${this.states - 1}, or raise n_states.`,
    );
  }
}

/** Golly reads a number as far as its digits go, so published tables have such entries as 2] and 1; */
function withoutStrayMarks(word: string): string {
  return word.replace(/^(\d+)\W+$|^(.*);$/, "$1$2");
}

function oneOf(names: string[], what: string, line: Line): string {
  const found = names.find((name) => name.toLowerCase() === line.text.toLowerCase());
  if (found) return found;
  const remedy = `${didYouMean(line.text, names)}Use ${formatList(names, "or")}.`;
  throw ruleFileError(line, `the ${what} ${quoted(line.text)} is not supported`, remedy);
}

function overLimit(line: Line, limit: string): LifeError {
  const remedy = "Use fewer variables that repeat, or give the rule as a @TREE.";
  return new LifeError("limit", `the table passes the limit of ${limit}`, remedy, {
    line: line.number,
  });
}
