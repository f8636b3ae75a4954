// Rule files: where they are found, and what is said of broken ones.
import { statSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadPattern } from "../../dist/lib/index.js";
import { readRuleFile } from "../../src/formats/rule-file/index.ts";
import { fixture, workspace } from "../support/command.js";
import { DRIFT } from "../support/tables.js";

const patternIn = (rule) => `x = 3, y = 1, rule = ${rule}\nABC!\n`;
/**
 * Makes a rule in which every live cell becomes this state, so that the result tells which file
 * ran.
 */
const becoming = (state, name = "Mine") =>
  `@RULE ${name}\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none\n` +
  `var live={1,2,3}\nvar a={0,1,2,3}\nvar b={a}\nlive,a,b,${state}\n`;
const STEP = "--grid none --from 2 --ticks 1 --format csv --out -";
const stateIn = ({ text, stderr }) => Number(/,(\d)\n$/.exec(text)?.[1]) || stderr;

test("a name is looked up beside the pattern, in --rule-path, in LIFE_RULE_PATH and in Golly", () => {
  const places = ["in", "given", "listed", "home/.golly/Rules"];
  const space = workspace({ "in/a.rle": patternIn("Mine") });
  const script = `HOME=home LIFE_RULE_PATH=none:listed life run in/a.rle --rule-path none --rule-path given ${STEP}`;
  expect(stateIn(space.shell(script))).toMatch(/a.rle:1:22: rule "Mine" .*not found/);
  for (const [at, folder] of [...places.entries()].reverse()) {
    space.write(`${folder}/Mine.rule`, becoming(4 + at));
    expect(stateIn(space.shell(script))).toBe(4 + at);
  }
});

test("--rule takes a file or a name in any letter case, with a grid", () => {
  const space = workspace({
    "a.rle": patternIn("WireWorld"),
    "rules/Mine.rule": becoming(5),
  });
  for (const rule of ["rules/Mine.rule:T8,4", "mine:T8,4 --rule-path rules"])
    expect(space.ok(`run a.rle --rule ${rule} --ticks 2 --format rle --out -`).text).toMatch(
      /rule = Mine:T8,4\n3E!/,
    );
  for (const rule of ["Mine", "lost.rule"])
    for (const verb of ["run", "batch"])
      expect(space.life(`${verb} a.rle --rule ${rule}`).status).toBe(2);
});

test("the user's WireWorld comes before the built-in one, and Golly's does not", () => {
  const space = workspace({
    "a.rle": patternIn("WireWorld"),
    "home/.golly/Rules/WireWorld.rule": becoming(7, "WireWorld"),
  });
  expect(stateIn(space.shell(`HOME=home life run a.rle ${STEP}`))).toBe(3);
  space.write("WireWorld.rule", becoming(8, "WireWorld"));
  expect(stateIn(space.life(`run a.rle ${STEP}`))).toBe(8);
});

test("a name in a pattern never leads out of the folders", () => {
  const space = workspace({ "Mine.rule": becoming(4), "in/sub/Mine.rule": becoming(4) });
  space.link("in/Linked.rule", "../Mine.rule");
  for (const name of ["../Mine", "..\\Mine", "sub/Mine", "../Mine.rule", space.path("Mine")]) {
    space.write("in/a.rle", patternIn(name));
    expect(stateIn(space.life(`run in/a.rle ${STEP}`)), name).toMatch(/a.rle:1:22: rule /);
  }
  space.write("in/a.rle", patternIn("Linked"));
  expect(stateIn(space.life(`run in/a.rle ${STEP}`))).toMatch(/link leads out of its folder/);
});

test("a rule at the end of an RLE is used, and goes into the RLE that is written", () => {
  const space = workspace({ "a.rle": patternIn("Drift") + DRIFT });
  space.ok("run a.rle --ticks 3 --out b.rle");
  expect(space.ok(`run b.rle ${STEP}`).text).toBe("tick,r,c,v\n2,1,2,1\n2,1,3,2\n2,1,4,3\n");
});

test("a manifest's rule files and folders are relative to it", () => {
  const space = workspace({
    "docs/a.rle": patternIn("Mine"),
    "docs/rules/Mine.rule": becoming(4),
    "docs/other.rule": becoming(5),
    "docs/m.json": JSON.stringify({
      defaults: { ticks: 2 },
      animations: [
        { pattern: "a.rle", rulePath: "rules", out: "found.rle" },
        { pattern: "a.rle", rule: "other.rule", out: "given.rle" },
      ],
    }),
  });
  space.ok("batch --manifest docs/m.json");
  expect(space.text("docs/found.rle") + space.text("docs/given.rle")).toMatch(/3D!.*3E!/s);
});

test("a batch of a folder uses its rule files, and does not take them for patterns", () => {
  const space = workspace({ "in/a.rle": patternIn("Drift"), "in/Drift.rule": DRIFT });
  expect(space.summaries("batch in --ticks 2").map(({ status }) => status)).toEqual(["written"]);
});

test("the library finds rule files too", async () => {
  const space = workspace({ "a.rle": patternIn("Drift"), "rules/Drift.rule": DRIFT });
  const options = { rulePath: [space.path("rules")] };
  expect((await loadPattern(space.path("a.rle"), options)).rule).toBe("Drift");
});

test("a rule file is read as people save it", () => {
  const saved = DRIFT.replaceAll("\n", "  \r\n").replace("a,b,c,b", "\ta, b, c, b");
  const space = workspace({
    "a.rle": patternIn("Drift"),
    "Drift.rule": Buffer.from(`\ufeff${saved}`, "utf16le"),
  });
  expect(space.ok(`run a.rle ${STEP}`).text).toBe("tick,r,c,v\n2,1,2,1\n2,1,3,2\n2,1,4,3\n");
});

const TREE =
  "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3";

test.each([
  [DRIFT, "@RULE Drift", "Drift", 1, /no @RULE line/],
  [DRIFT, "@RULE Drift", "@RULE ../x", 1, /cannot be a rule's name/],
  [DRIFT, "@TABLE", "@TABEL", 1, /no @TABLE or @TREE/],
  [DRIFT, "n_states:4", "n_states:257", 4, /n_states is "257"/],
  [DRIFT, "oneDimensional", "triangularMoore", 5, /"triangularMoore" is not supported/],
  [DRIFT, "symmetries:none", "symmetries:rotate4", 6, /symmetry "rotate4"/],
  [DRIFT, "symmetries:none", "", 7, /gives no symmetries/],
  [DRIFT, "{0,1,2,3}", "{0,1,2,4}", 7, /state 4 does not exist/],
  [DRIFT, "var c={a}", "var c={}", 9, /has no states/],
  [DRIFT, "a,b,c,b", "a,b,d,b", 10, /"d" is not a state or a variable/],
  [DRIFT, "a,b,c,b", "a,b,c", 10, /too few entries/],
  [DRIFT, "a,b,c,b", "a,b,c,b,1", 10, /too many entries/],
  [DRIFT, "a,b,c,b", "a,b,0,c", 10, /any of several states/],
  [TREE, "num_neighbors=4", "num_neighbors=6", 6, /out of range/],
  [TREE, "1 0 1", "1 0 2", 6, /2 is not a state/],
  [TREE, "3 1 1", "3 1 2", 8, /not an earlier node/],
  [TREE, "\n5 3 3", "", 9, /has 4 nodes/],
])("broken file %#: its line, its cause and a remedy", (text, from, to, line, problem) => {
  expect(() => readRuleFile(text.replace(from, to))).toThrow(
    expect.objectContaining({
      place: { line },
      problem: expect.stringMatching(problem),
      remedy: expect.stringMatching(/\w/),
    }),
  );
});

test("an error names the rule file, and not the pattern", () => {
  const space = workspace({
    "a.rle": patternIn("Drift"),
    "Drift.rule": DRIFT.replace("a,b,c,b", "a,b,\x1b[2J,b"),
  });
  expect(space.life("run a.rle")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^life: Drift.rule:10: [^\p{Cc}]+\n {2}[^\p{Cc}]+\n$/u),
  });
});

test("a table that would be too large is refused before it is written out", () => {
  const all = Array.from({ length: 256 }, (_, state) => state).join();
  const variables = ["a", "b", "c", "d"].map((name) => `var ${name}={${all}}\n`).join("");
  const settings = "n_states:256\nneighborhood:Moore\nsymmetries:permute";
  const space = workspace({
    "many.rule": `@RULE Many\n@TABLE\n${settings}\n${variables}1,a,a,b,b,c,c,d,d,2\n`,
    "long.rule": Buffer.alloc(17 * 2 ** 20, "#"),
  });
  expect(space.life("run block --rule many.rule").stderr).toMatch(/:10: .*500,000 transitions/);
  expect(space.life("run block --rule long.rule").stderr).toMatch(/limit of 16 MB/);
});

const withoutHeading = (rule) => rule.replace(/^@RULE.*\n@TABLE\n/, "");
const coloursOf = (space, line) => {
  const svg = space.ok(`run ${line} --ticks 1 --format svg --out -`).text;
  return [...new Set(svg.match(/#[\da-f]{6}/g))];
};

test("an older .table file is found by name, after any .rule, or by its path", () => {
  const space = workspace({
    "a.rle": patternIn("Mine"),
    "x.rle": patternIn("xMine"),
    "Mine.table": withoutHeading(becoming(5)),
    "Mine.colors": "# Old colours\ncolor = 1 1 2 200\ncolor=2 200 2 1\n",
    "more/Mine.rule": becoming(6),
    "Bad.table": withoutHeading(becoming(9)),
  });
  expect(stateIn(space.life(`run a.rle ${STEP}`))).toBe(5);
  expect(stateIn(space.life(`run x.rle ${STEP}`))).toBe(5);
  expect(stateIn(space.life(`run a.rle --rule-path more ${STEP}`))).toBe(6);
  expect(stateIn(space.life(`run a.rle --rule-path more --rule Mine.table ${STEP}`))).toBe(5);
  expect(stateIn(space.life(`run a.rle --rule Bad ${STEP}`))).toMatch(/Bad\.table:7: state 9/);
  expect(coloursOf(space, "a.rle")).toEqual(expect.arrayContaining(["#0102c8", "#c80201"]));
  expect(space.summaries("batch . --ticks 1").map(({ status }) => status)).toEqual([
    "written",
    "written",
  ]);
});

test.each([
  "var a={0,1,2,3]\na,1,a,5",
  "var a={0,1,2,3};\na,1,a,5;",
  "0105;\n1,1,1,5 ;\n2125\n3135",
])("stray punctuation that Golly ignores changes nothing in %j", (lines) => {
  const head = "@RULE A\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none\n";
  expect([...readRuleFile(head + lines).transitions.outputs]).toEqual([5, 5, 5, 5]);
});

test("the names of states fall back to the family's shared file", () => {
  const { text } = workspace().ok(
    `run ${fixture("reported/family/fam.rle")} --ticks 1 --legend --format svg --out -`,
  );
  const named = workspace({
    "fam.rle": "x = 2, y = 1, rule = Fam-1\nAB!",
    "Fam-1.rule":
      "@RULE Fam-1\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n" +
      "@NAMES\n1 head\n2 tail\n@COLORS\n1 255 0 0\n2 0 0 255",
  });
  expect(text).toBe(named.ok("run fam.rle --ticks 1 --legend --format svg --out -").text);
});

test.each([
  ["WireWorld", ""],
  ["WireWorld", " --rule WireWorld.rule"],
  ["HighLife", ""],
  ["BriansBrain", ""],
  ["LifeHistory", " --shade marks"],
  ["Mine", " --rule-path more"],
])("a file that has only colours applies them to %s%s", (name, options) => {
  const space = workspace({
    "a.rle": `x = 3, y = 1, rule = ${name}\n3A!`,
    "more/Mine.rule": becoming(5),
  });
  const found = options.replace(/ --rule \S+/, "");
  const cells = space.ok(`run a.rle${found} ${STEP}`).text;
  space.write(`${name}.rule`, `@RULE ${name}\n@COLORS\n1 18 250 52\n`);
  expect(coloursOf(space, `a.rle${options}`)).toContain("#12fa34");
  expect(space.ok(`run a.rle${options} ${STEP}`).text).toBe(cells);
});

test("a file that a built-in name hides gets a warning", () => {
  const space = workspace({ "a.rle": "#r Maze\no!", "Maze.rule": becoming(5, "Maze") });
  expect(space.ok("info a.rle").stderr).toMatch(/Maze is built in .*--rule Maze\.rule runs it/);
});

test.each(["```\no!\n```", "See <pre>this</pre> and [code]that[/code]"])(
  "a rule's description may hold %j",
  (words) => {
    const rule = becoming(5).replace("\n", `\n${words}\n`);
    const space = workspace({
      "a.rle": patternIn("Mine"),
      "Mine.rule": rule,
      "in/b.rle": patternIn("Mine") + rule,
    });
    for (const file of ["a.rle", "in/b.rle"])
      expect(stateIn(space.life(`run ${file} ${STEP}`))).toBe(5);
  },
);

test("a rule file may be a saved post, but a plain one's last line is never taken for prose", () => {
  const space = workspace({
    "a.rle": patternIn("Mine"),
    "Post.rule": `Try this:\n[code]${becoming(5)}[/code]\nEnjoy it.`,
    "Typo.rule": `# Mine\n${becoming(5)}vra c={0,1}\n`,
  });
  expect(stateIn(space.life(`run a.rle --rule Post.rule ${STEP}`))).toBe(5);
  expect(stateIn(space.life(`run a.rle --rule Typo.rule ${STEP}`))).toMatch(/Typo\.rule:11: /);
});

test("a rule file that is added after its folder was listed is found", async () => {
  const space = workspace({ "a.rle": patternIn("Mine") });
  // Only the listing of a folder that has not changed lately is kept.
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => vi.useRealTimers());
  await expect(loadPattern(space.path("a.rle"))).rejects.toThrow(/not found/);
  const changedAt = () => statSync(space.path(".")).ctimeMs;
  const before = changedAt();
  space.write("Mine.rule", becoming(5));
  for (let count = 0; changedAt() === before; count++) space.write(`${count}.txt`, "");
  expect((await loadPattern(space.path("a.rle"))).rule).toBe("Mine");
});
