/**
 * What every stage may know about a rule. `Rule3x3`, `RangeRule` and `TableRule` each add what
 * their engines need. A rule is plain data, with no functions in it.
 */
export interface Rule {
  /** The rule's usual spelling, without any grid suffix. */
  name: string;
  /** The spelling to use in saved files, if Golly would not know `name`. */
  savedName?: string;
  /**
   * The number of states. State 0 is dead and 1 is alive. The higher ones are dying, as in a
   * Generations rule, unless this is a `TableRule`.
   */
  states: number;
  /** How many cells away a neighbour can be, and so how far anything can move in a generation. */
  range: number;
  /** As in Golly, hexagons are stored as squares. See core/hexagons.ts. */
  isHexagonal: boolean;
  /** Whether empty space comes alive, as under B0. */
  fillsEmptySpace: boolean;
  /** Whether every pattern grows by a cell on each side in each generation, as under B1. */
  alwaysSpreads: boolean;
  /**
   * A rule with B0 would fill the whole plane, so Golly runs one rule in its place, or two in turn.
   * They give the negative of each generation whose background is alive, so empty space stays
   * empty.
   */
  emulatingRules?: this[];
  /**
   * Whether Golly's generation count is odd at the start, so the second emulating rule goes first.
   */
  startsOdd?: boolean;
  /** The colour of each state, as #rrggbb. Any of them may be missing. */
  colours?: (string | undefined)[];
  stateNames?: (string | undefined)[];
  /**
   * The cells of a LifeHistory pattern that are hidden but still affect the run: its walls, and any
   * cells in state `SUPER_DEAD`. Each takes three numbers: an x, a y and a state.
   */
  walls?: number[];
}

export const MAX_STATES = 256;

/** A parser for one kind of rule. All of them are listed in families.ts. */
export interface RuleFamily {
  /** Phrases such as "Generations (345/2/4)", for the error that lists what can be run. */
  examples: string[];
  /**
   * `text` has no blanks and no grid suffix. This returns undefined if the text belongs to another
   * family, and throws if it belongs to this one but is invalid.
   */
  read(text: string): Rule | undefined;
}

/** Whether even and odd generations follow different emulating rules. */
export function alternates({ emulatingRules = [] }: Rule): boolean {
  return emulatingRules.length > 1;
}

/** Whether the rule has B0 and cannot be emulated, and so cannot run on the plane. */
export function needsEdges({ fillsEmptySpace, emulatingRules }: Rule): boolean {
  return fillsEmptySpace && !emulatingRules;
}

/**
 * Whether a file saved at this generation must say that its generation is odd. If it did not, a run
 * from that file would start with the wrong one of two emulating rules.
 */
export function mustSaveAsOdd(rule: Rule, generation: number): boolean {
  return alternates(rule) && generation % 2 !== Number(rule.startsOdd ?? false);
}
