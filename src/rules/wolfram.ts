// Wolfram's one-dimensional rules, such as W30. As in Golly, they run on the plane: each row is
// born below the one before, and nothing dies.
import { invalidRule } from "./errors.js";
import type { RuleFamily } from "./rule.js";
import { EIGHT_NEIGHBOURS, makeRule3x3, SELF, tabulate } from "./rule-3x3.js";

export const wolfram: RuleFamily = {
  examples: ["Wolfram's (W30)"],
  read(text) {
    if (!/^w\d+$/i.test(text)) return undefined;
    const number = Number(text.slice(1));
    if (number > 254 || number % 2 === 1) {
      const remedy = "Use an even number from 0 to 254. An odd one would fill the whole plane.";
      throw invalidRule("is not a Wolfram rule that can be run", remedy);
    }
    const table = tabulate((square) => {
      // The three cells above, with the leftmost as the highest bit, choose a bit of the number.
      const above = ((square & 1) << 2) | (square & 2) | ((square >> 2) & 1);
      return (square & SELF) !== 0 || ((number >> above) & 1) === 1;
    });
    return makeRule3x3({ name: `W${number}`, states: 2, table, neighbours: EIGHT_NEIGHBOURS });
  },
};
