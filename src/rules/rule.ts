/** What every stage may know of a rule. Each family adds what its engines need. It is plain data. */
export interface Rule {
  /** Its usual spelling, without any grid suffix. */
  name: string;
  /** The spelling for the files that we write, if Golly would not know `name`. */
  savedName?: string;
  /** State 0 is dead and 1 is alive. Unless a table says otherwise, the higher ones are dying. */
  states: number;
  /** How many cells away a neighbour can be, and so how far anything can move in a generation. */
  range: number;
  /** As in Golly, hexagons are kept as squares: each row lies half a cell left of the one above. */
  isHexagonal: boolean;
  /** B0: empty space comes alive. */
  fillsEmptySpace: boolean;
  /** B1: every pattern grows by a cell on each side in each generation. */
  alwaysSpreads: boolean;
  /**
   * Under B0, the one or two rules that Golly runs in turn in its place. They give the negative of each
   * generation whose background is alive, so empty space stays empty.
   */
  emulatingRules?: this[];
  /** Whether Golly's count of generations is odd at the start. It decides which stand-in is first. */
  startsOdd?: boolean;
  /** By state, as #rrggbb. Any may be missing. */
  colours?: (string | undefined)[];
  stateNames?: (string | undefined)[];
  /**
   * The cells of a LifeHistory pattern that are not shown and still matter: its walls, and any in
   * `SUPER_DEAD`. Each is an x, a y and a state.
   */
  walls?: number[];
}

export const MAX_STATES = 256;

export interface RuleFamily {
  /** For the error that lists what can be run, as in "Generations (345/2/4)". */
  examples: string[];
  /** `text` has no blanks and no grid suffix. Undefined means that it is of another family. */
  read(text: string): Rule | undefined;
}

/** Whether even and odd generations follow different stand-ins. */
export function alternates({ emulatingRules: standIns = [] }: Rule): boolean {
  return standIns.length > 1;
}

/** Whether it has B0 and no stand-ins, and so cannot run on the plane. */
export function needsEdges({ fillsEmptySpace, emulatingRules: standIns }: Rule): boolean {
  return fillsEmptySpace && !standIns;
}

/** Whether a file of this generation must say that it is odd, or would go on under the wrong stand-in. */
export function mustSaveAsOdd(rule: Rule, generation: number): boolean {
  return alternates(rule) && generation % 2 !== Number(rule.startsOdd ?? false);
}
