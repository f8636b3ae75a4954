/** What every stage may know of a rule. Each family adds what its engines need. */
export interface Rule {
  /** A spelling that Golly reads, without any grid suffix. */
  name: string;
  /** State 0 is dead and 1 is alive. In a Generations rule the higher ones are dying. */
  states: number;
  /** B0: empty space comes alive, so the rule cannot run on the plane. */
  fillsEmptySpace: boolean;
  /** B1: every pattern grows by a cell on each side in each generation. */
  alwaysSpreads: boolean;
}

export interface RuleFamily {
  /** For the error that lists what can be run, as in "Generations (345/2/4)". */
  examples: string[];
  /** `text` has no blanks and no grid suffix. Undefined means that it is of another family. */
  read(text: string): Rule | undefined;
}
