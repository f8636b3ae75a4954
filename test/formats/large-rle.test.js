// A large RLE is read by a quicker way, which hands over to the usual one at anything that is not plain.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readPattern } from "../../src/formats/read.ts";
import { atOrigin, listed } from "../support/oracle.js";
import { cellsOf } from "../support/worlds.js";

const HEADER = "x = 0, y = 0, rule = B3/S23\n";
const plain = fc.tuple(
  fc.oneof({ weight: 9, arbitrary: fc.nat(4) }, { weight: 1, arbitrary: fc.nat(100) }),
  fc.constantFrom(..."bbbbbbbooooooo$".split("")),
  fc.constantFrom("", "", "", "", "\n", "\r\n"),
);
const odd = fc.oneof(
  fc.tuple(fc.nat(40), fc.constantFrom(".", "A", "$"), fc.constantFrom(" ", "\t", "\n")),
  fc.tuple(
    fc.constantFrom(131_000, 2_000_000, 2 ** 31),
    fc.constantFrom("b", "$"),
    fc.constant(""),
  ),
);

test("it has the cells that its runs spell, however they are spaced and wherever they lie", async () => {
  const stretch = fc.tuple(
    fc.array(plain, { minLength: 30, maxLength: 60 }),
    fc.integer({ min: 1, max: 60 }),
    odd,
  );
  const property = fc.asyncProperty(
    fc.array(stretch, { minLength: 3, maxLength: 6 }),
    async (stretches) => {
      const tokens = stretches.flatMap(([some, times, last]) => [
        ...Array(times).fill(some).flat(),
        last,
      ]);
      const cells = new Map();
      let [text, x, y] = [HEADER, 0, 0];
      for (const [count, letter, space] of tokens) {
        // A line may end inside a token.
        text +=
          count % 7 === 3
            ? `${count}${space}${letter}`
            : `${count === 1 ? "" : count}${letter}${space}`;
        const length = Math.max(count, 1);
        for (let at = 0; "oA".includes(letter) && at < length; at++) cells.set(`${x + at},${y}`, 1);
        [x, y] = letter === "$" ? [0, y + length] : [x + length, y];
      }
      const pattern = await readPattern(`${text}!`, { name: "" });
      expect(listed(cellsOf(pattern.cells)).join()).toBe(listed(atOrigin(cells)).join());
      expect(pattern.cells.population).toBe(cells.size);
    },
  );
  await fc.assert(property, { numRuns: 15 });
});

test("a mistake far into it is told by its line and column", async () => {
  const lines = Array(3000).fill("2ob3o2bob$");
  const text = `${HEADER}${lines.with(1500, "2ob3o2?ob$").join("\n")}!`;
  await expect(readPattern(text, { name: "" })).rejects.toMatchObject({
    place: { line: 1502, column: 7 },
  });
});
