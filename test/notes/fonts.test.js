// The built-in font's other letters, and --font.
import { expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import { workspace } from "../support/command.js";
import { makeFont } from "../support/font.js";
import { decodePng } from "../support/pictures.js";

const countOf = ({ data }, colour) =>
  data.filter((_, at) => at % 4 === 0 && data.toString("hex", at, at + 3) === colour).length;

function draw(space, ...words) {
  const { stderr } = space.ok([
    "run",
    "block",
    "--grid",
    "20",
    "--ticks",
    "1",
    "--out",
    "a.png",
    ...words,
  ]);
  return { picture: decodePng(space.read("a.png")), stderr };
}

test("arrows, Greek, Cyrillic and the rest of Latin each have a letter of their own", async () => {
  const letters = "?←↑→↓↗⇒αΩἄЖїӘșệłǿs".split("");
  const pictures = await Promise.all(
    letters.map(async (text) =>
      String(await render("block", { ticks: 1, grid: 9, format: "svg", notes: [{ text }] })),
    ),
  );
  expect(new Set(pictures).size).toBe(letters.length);
});

test("a letter that the font lacks gets a warning that names --font", () => {
  const { stderr } = draw(workspace(), "--note", "text=生");
  expect(stderr).toMatch(/the font has no "生".*--font/);
});

test("--font sets a note, and the built-in font fills in what it lacks", () => {
  const space = workspace({ "boxes.otf": makeFont() });
  const red = (text, ...more) =>
    draw(space, "--note", `at=5,1 size=44 colour=darkred text=${text}`, ...more);
  const { picture, stderr } = red("生", "--font", "boxes.otf");
  expect(stderr).not.toContain("warning");
  expect(countOf(picture, "8b0000") / (44 * 44)).toBeCloseTo(0.4, 1);
  const withoutLabel = (...more) => red("Ж", "--no-label", ...more).picture;
  expect(withoutLabel("--font", "boxes.otf").equals(withoutLabel())).toBe(true);
});

test("--font sets the label and text: too", () => {
  const space = workspace({ "boxes.otf": makeFont() });
  const inkOf = (...more) => countOf(draw(space, "--ink", "red", ...more).picture, "ff0000");
  expect(inkOf("--font", "boxes.otf")).toBeGreaterThan(3 * inkOf());
  const { text } = space.ok(
    "run text:生 --font boxes.otf --ticks 1 --format rle --out -".split(" "),
  );
  expect(text).toMatch(/^(\d*b)?(\d\do)\$(\d*b)?\2\$/m);
});

test("the library takes a font's bytes, and a manifest a path from its own folder", async () => {
  const options = { ticks: 1, notes: ["text=生"] };
  const animations = [{ pattern: "block", out: "a.gif", font: "boxes.otf", ...options }];
  const space = workspace({
    "site/boxes.otf": makeFont(),
    "site/life.json": JSON.stringify({ animations }),
  });
  space.ok("batch --manifest site/life.json");
  const gif = await render("block", { ...options, font: makeFont() });
  expect(space.read("site/a.gif").equals(gif)).toBe(true);
});

test.each([
  ["missing.ttf", "missing.ttf"],
  ["words.ttf", "not a font with outlines"],
  ["cut.otf", "not a font with outlines"],
])("--font %s is refused", (name, message) => {
  const space = workspace({ "words.ttf": "some words", "cut.otf": makeFont().subarray(0, 200) });
  const { status, stderr } = space.life(["run", "block", "--font", name]);
  expect(stderr).toContain(message);
  expect([status, space.list()]).toEqual([1, ["cut.otf", "words.ttf"]]);
});
