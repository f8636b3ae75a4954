// --add and --crop, against sets of cells that are cut, turned and joined one cell at a time.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsePattern } from "../../dist/lib/index.js";
import { soup } from "../support/arbitraries.js";
import { workspace } from "../support/command.js";
import { allTicks } from "../support/library.js";
import * as oracle from "../support/oracle.js";

const { after, boxOf, CONWAY, fromTidy, listed, pointOf, shifted } = oracle;

const mapped = (cells, move) =>
  new Map([...cells].map(([key, state]) => [move(...pointOf(key)).join(), state]));

function turned(cells, degrees, flip) {
  for (let done = 0; done < degrees; done += 90) cells = mapped(cells, (x, y) => [-y, x]);
  if (!flip) return cells;
  return mapped(cells, (x, y) => (flip === "horizontal" ? [-x, y] : [x, -y]));
}

function placed(cells, [r, c]) {
  const { x = 0, y = 0, height = 0 } = boxOf(cells) ?? {};
  return shifted(cells, c - x, -r - (y + height - 1));
}

function toRleSource(cells, { width, height }, states) {
  const letters = states > 2 ? ".ABC" : "bo";
  const row = (y) => Array.from({ length: width }, (_, x) => letters[cells.get(`${x},${y}`) ?? 0]);
  return `rle:${Array.from({ length: height }, (_, y) => row(y).join("")).join("$")}!`;
}

/** The "r,c" of each live cell at the first tick. */
function cellsOf(space, words) {
  const { text, stderr } = space.ok([
    "run",
    ...words,
    ..."--grid none --ticks 1 --format csv --out -".split(" "),
  ]);
  const cells = text.match(/(?<=^1,)-?\d+,-?\d+/gm) ?? [];
  return { cells: cells.sort(), stderr };
}

test("a scene has the cells that cropping, turning and adding them one by one gives", async () => {
  const side = fc.integer({ min: 1, max: 70 });
  const size = fc.record({ width: side, height: side });
  const near = fc.integer({ min: -80, max: 80 });
  const far = fc.oneof(near, fc.integer({ min: -1e9, max: 1e9 }));
  const piece = fc.record({
    seed: fc.nat(),
    size,
    at: fc.oneof(fc.tuple(near, near), fc.tuple(far, far)),
    rotate: fc.constantFrom(0, 90, 180, 270),
    flip: fc.constantFrom(undefined, "horizontal", "vertical"),
    advance: fc.constantFrom(0, 0, 1, 3),
  });
  const inside = fc.integer({ min: -5, max: 75 });
  const crop = fc.option(fc.tuple(fc.tuple(inside, inside), fc.tuple(inside, inside)), {
    nil: undefined,
  });
  const scene = fc.record({
    main: piece,
    crop,
    pieces: fc.array(piece, { maxLength: 3 }),
    states: fc.constantFrom(2, 2, 4),
  });
  const property = fc.asyncProperty(scene, async ({ main, crop, pieces, states }) => {
    const rule = { ...CONWAY, states };
    const draw = ({ seed, size }) => soup(seed, size, states).set("0,0", 1);
    const isBetween = (value, axis) => (value - crop[0][axis]) * (value - crop[1][axis]) <= 0;
    const isKept = ([x, y]) => !crop || (isBetween(-y, 0) && isBetween(x, 1));
    const all = shifted(draw(main), 1, -main.size.height);
    let wanted = [...all].filter(([key]) => isKept(pointOf(key)));
    const add = pieces.map(({ at, rotate, flip, advance, ...piece }) => {
      const cells = after(advance, turned(draw(piece), rotate, flip), rule);
      wanted = [...wanted, ...placed(cells, at)];
      return { at, rotate, flip, advance, pattern: toRleSource(draw(piece), piece.size, states) };
    });
    fc.pre(wanted.length > 0);

    const options = { rule: oracle.ruleText(rule), grid: "none", ticks: 2, crop, add };
    const [first, second] = await allTicks(await parsePattern(oracle.toCsv(all), options), options);
    expect(listed(fromTidy(first.cells))).toEqual(listed(new Map(wanted)));
    expect(listed(fromTidy(second.cells))).toEqual(listed(after(1, new Map(wanted), rule)));
  });
  await fc.assert(property, { numRuns: 60 });
});

describe("--add", () => {
  test("puts the bottom left of the live cells at its place", () => {
    const space = workspace({ "my file.cells": "....\n.OO.\n.O..\n....\n" });
    const { cells, stderr } = cellsOf(space, ["empty", "--add", "at=-3,7 pattern=my file.cells"]);
    expect(cells).toEqual(["-2,7", "-2,8", "-3,7"]);
    expect(stderr).not.toContain("warning");
  });

  test("reads standard input", () => {
    const words = ["run", "empty", "--add", "at=1,1 pattern=-", "--grid", "none", "--ticks", "1"];
    const { text } = workspace().ok(
      [...words, "--format", "rle", "--out", "-"],
      "x = 3, y = 1\n3o!",
    );
    expect(text).toContain("\n3o!");
  });

  test("warns of an overlap, and of another rule, which it does not use", () => {
    const space = workspace({ "seeds.rle": "x = 3, y = 1, rule = B2/S\n3o!" });
    const words = [
      "block",
      "--add",
      "at=9,1 pattern=block",
      "--add",
      "at=0,2 advance=1 pattern=seeds.rle",
    ];
    const { cells, stderr } = cellsOf(space, words);
    expect(cells).toEqual(["0,2", "1,1", "1,2", "10,1", "10,2", "2,1", "2,2", "9,1", "9,2"]);
    expect(stderr).toContain("the cells of addition 2 overlap earlier ones");
    expect(stderr).toMatch(/addition 2, "seeds.rle": .*B2\/S.*B3\/S23/);
  });

  test("is what info and play see", () => {
    const add = ["--add", "at=1,12 rotate=90 advance=2 pattern=glider"];
    const space = workspace();
    const [info] = space.summaries(["info", "glider", ...add]);
    expect(info).toMatchObject({ population: 10, period: 2 });
    expect(space.summaries(["info", "gosper-gun", "--crop", "1,1:9,3"])[0].population).toBe(4);
  });

  test("in a manifest takes texts and objects, with paths from the manifest's folder", () => {
    const add = ["at=1,1 pattern=bar.rle", { at: [5, 1], rotate: 90, pattern: "bar.rle" }];
    const animations = [{ pattern: "empty", out: "a.rle", ticks: 1, grid: "none", add }];
    const space = workspace({
      "site/bar.rle": "x = 3, y = 1\n3o!",
      "site/life.json": JSON.stringify({ animations }),
    });
    space.ok("batch --manifest site/life.json");
    expect(space.text("site/a.rle")).toContain("\no$o$o4$3o!");
  });

  test.each(["--auto", "--camera=whole", "--camera=follow"])(
    "with %s, starts with a ship in view even if it is leaving",
    (option) => {
      const words = ["run", "gosper-gun", "--add", "at=7,70 pattern=glider", option];
      const [{ firstView, options }] = workspace().summaries(words);
      expect(firstView.at[1] + firstView.width / 2).toBeGreaterThan(72);
      expect(options?.seamless).toBeUndefined();
    },
  );

  test("says that pattern= comes last", () => {
    const words = ["run", "block", "--add", "pattern=glider at=5,5"];
    expect(workspace().life(words).stderr).toContain("Put pattern= last");
  });

  test("never writes over an added file", () => {
    const space = workspace({ "bar.rle": "x = 3, y = 1\n3o!" });
    const { status } = space.life([
      "run",
      "block",
      "--add",
      "at=9,9 pattern=bar.rle",
      "-o",
      "bar.rle",
    ]);
    expect([status, space.text("bar.rle")]).toEqual([1, "x = 3, y = 1\n3o!"]);
  });

  test.each([
    ["pattern=glider", 2, "addition 2 has no at"],
    ["at=1,1", 2, "addition 2 has no pattern"],
    ["at=1,1 rotate=45 pattern=glider", 2, 'addition 2\'s rotate cannot be "45"'],
    ["at=1,1 advanse=4 pattern=glider", 2, 'addition 2 has no part called "advanse"'],
    ["at=1,1 pattern=nowhere.rle", 1, "addition 2: "],
    ["at=1,1 pattern=broken.rle", 1, "broken.rle:2:"],
  ])("refuses %j", (parts, code, message) => {
    const space = workspace({ "broken.rle": "x = 3, y = 1\n3o%!" });
    const { status, stderr } = space.life([
      "run",
      "block",
      "--add",
      "at=9,9 pattern=block",
      "--add",
      parts,
    ]);
    expect(stderr).toContain(message);
    expect([status, space.list()]).toEqual([code, ["broken.rle"]]);
  });
});

test("--crop comes before a turn, and keeps the file's rows and columns", () => {
  const space = workspace({ "a.cells": "O...O\n..OO.\nO...O\n" });
  expect(cellsOf(space, ["a.cells", "--crop", "3,4:1,2"]).cells).toEqual(["2,3", "2,4"]);
  const { cells } = cellsOf(space, ["a.cells", "--crop", "1,2:3,4", "--rotate", "90"]);
  expect(cells.map((cell) => cell.split(",")[1])).toEqual([cells[0][2], cells[0][2]]);
});

test("both work on a pattern of 4^31 cells", () => {
  // It is one block in the corner of each square of 8x8 cells, 2^33 cells a side.
  const nodes = Array.from({ length: 30 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}`);
  const space = workspace({ "vast.mc": ["[M2]", "**$**$", ...nodes, ""].join("\n") });
  const populationOf = (...words) => {
    const line = ["run", ...words, ..."--grid none --ticks 1 --format stats --out -".split(" ")];
    return BigInt(space.ok(line).text.split("\n")[1].split(",")[1]);
  };
  expect(populationOf("vast.mc")).toBe(4n ** 31n);
  const [[, r, c]] = [
    /^1,\d+,(-?\d+),-?\d+,(-?\d+)/m.exec(
      space.ok("run vast.mc --grid none --ticks 1 --format stats --out -").text,
    ),
  ].map((match) => match.map(Number));
  const crop = `${r + 8},${c + 1}:${r + 7 + 2 ** 23},${c + 2 ** 23}`;
  expect(populationOf("vast.mc", "--crop", crop)).toBe(4n ** 21n);
  expect(populationOf("vast.mc", "--add", `at=${r + 3},${c + 4} pattern=vast.mc`)).toBe(
    2n * 4n ** 31n,
  );
});
