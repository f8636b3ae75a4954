// A large RLE is read and written by WebAssembly kernels, which a small one never reaches.
import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import { readPattern } from "../support/context.js";
import { atOrigin, listed } from "../support/oracle.js";
import { cellsOf } from "../support/worlds.js";

const HEADER = "x = 0, y = 0, rule = B3/S23\n";
/** A token that the kernel reads: a count, a letter and some whitespace. */
const plainToken = fc.tuple(
  fc.oneof({ weight: 9, arbitrary: fc.nat(4) }, { weight: 1, arbitrary: fc.nat(100) }),
  fc.constantFrom(..."bbbbbbbooooooo$".split("")),
  fc.constantFrom("", "", "", "", "\n", "\r\n"),
);
/** A token that may make the kernel stop, by its characters or by the size of its count. */
const awkwardToken = fc.oneof(
  fc.tuple(fc.nat(40), fc.constantFrom(".", "A", "$"), fc.constantFrom(" ", "\t", "\n")),
  fc.tuple(
    fc.constantFrom(131_000, 2_000_000, 2 ** 31),
    fc.constantFrom("b", "$"),
    fc.constant(""),
  ),
);

test("a large RLE gives the right cells, whatever its spacing and counts", async () => {
  const section = fc.tuple(
    fc.array(plainToken, { minLength: 30, maxLength: 60 }),
    fc.integer({ min: 1, max: 60 }),
    awkwardToken,
  );
  const property = fc.asyncProperty(
    fc.array(section, { minLength: 3, maxLength: 6 }),
    async (sections) => {
      const tokens = sections.flatMap(([repeated, times, last]) => [
        ...Array(times).fill(repeated).flat(),
        last,
      ]);
      const cells = new Map();
      let text = HEADER;
      let x = 0;
      let y = 0;
      for (const [count, letter, space] of tokens) {
        // A line may end inside a token.
        text +=
          count % 7 === 3
            ? `${count}${space}${letter}`
            : `${count === 1 ? "" : count}${letter}${space}`;
        const length = Math.max(count, 1);
        for (let at = 0; "oA".includes(letter) && at < length; at++) cells.set(`${x + at},${y}`, 1);
        if (letter === "$") {
          x = 0;
          y += length;
        } else x += length;
      }
      const pattern = await readPattern(`${text}!`, { name: "" });
      expect(listed(cellsOf(pattern.cells)).join()).toBe(listed(atOrigin(cells)).join());
      expect(pattern.cells.population).toBe(cells.size);
    },
  );
  await fc.assert(property, { numRuns: 15 });
});

test("an error far into a large RLE has the right line and column", async () => {
  const lines = Array(3000).fill("2ob3o2bob$");
  const text = `${HEADER}${lines.with(1500, "2ob3o2?ob$").join("\n")}!`;
  await expect(readPattern(text, { name: "" })).rejects.toMatchObject({
    place: { line: 1502, column: 7 },
  });
});

test.each([0.03, 0.5, 0.97])(
  "a soup of density %d is written with the longest runs and the fullest lines",
  async (density) => {
    const options = { grid: "333x250", density, ticks: 1 };
    const [rle, csv] = await Promise.all(
      ["rle", "csv"].map(async (format) =>
        Buffer.from(await render("random", { ...options, format })).toString(),
      ),
    );
    const csvRows = csv
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").map(Number));
    const rows = Array.from({ length: 250 }, () => Array(333).fill("b"));
    for (const [, r, c] of csvRows) rows[250 - r][c - 1] = "o";
    const letters = `${rows.map((row) => row.join("").replace(/b+$/, "")).join("$")}!`;
    const tokens = letters
      .match(/(.)\1*/g)
      .map((run) => `${run.length > 1 ? run.length : ""}${run[0]}`);
    const lines = [""];
    for (const token of tokens)
      lines.push(...(lines.at(-1).length + token.length > 70 ? [token] : [lines.pop() + token]));
    expect(rle).toBe(`#N random\nx = 333, y = 250, rule = B3/S23\n${lines.join("\n")}\n`);
  },
);
