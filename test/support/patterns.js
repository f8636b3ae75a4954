/**
 * A macrocell file of a square of side 2^level, with a block in every 4x4 cells. It never changes.
 */
export function blocksToLevel(level) {
  const squares = Array.from(
    { length: level - 3 },
    (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}`,
  );
  return ["[M2]", "**..**$**..**$$$**..**$**..**$", ...squares].join("\n");
}

/** Ten cells that become a block-laying switch engine. */
export const SWITCH_ENGINE = "6bo$4bob2o$4bobo$4bo$2bo$obo!";
