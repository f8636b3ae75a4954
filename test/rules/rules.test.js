import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseRule } from "../../src/rules/families.ts";
import { NAMED_RULES } from "../../src/rules/names.ts";
import { cellAcrossEdge } from "../../src/rules/topology.ts";
import { inProject } from "../support/command.js";

test.each([
  [
    "B3/S23",
    [
      "b3/s23",
      "S23/B3",
      "B3S23",
      "s23b3",
      "23/3",
      "32/3",
      "B3_S23",
      "Life",
      "conway's life",
      "LifeHistory",
      "B3 / S23",
    ],
  ],
  ["B36/S23", ["HighLife", "high life", "23/36"]],
  ["B2/S", ["Seeds", "/2", "B2"]],
  ["B234/S", ["B234"]],
  ["B/S012", ["012/", "S012"]],
  ["B3678/S34678", ["Day & Night", "DayAndNight"]],
  ["B23/S", ["B2-3/S"]],
  ["B2-a/S12", ["12/2-a", "b2-A/s12"]],
  ["B13/S012V", ["012/13v"]],
  ["/2/3", ["Brian's Brain", "B2/S/C3", "B2/S/3", "b2sc3"]],
  ["345/2/4", ["Star Wars", "B2/S345/C4", "S345/B2/G4"]],
  ["B2/S34H", ["34/2h", "b2s34h"]],
  ["W30", ["w30"]],
])("%s in every spelling", (name, spellings) => {
  expect(spellings.map((text) => parseRule(text).rule.name)).toEqual(spellings.map(() => name));
  for (const text of spellings)
    expect(parseRule(text).rule.table).toEqual(parseRule(name).rule.table);
});

test.each([
  ["R5,C0,M1,S34..58,B34..45,NM", ["R5,C2,S33-57,B34-45", "5,34,45,34,58", "Bosco"]],
  ["R2,C0,M1,S3..6,B4..5,NM", ["r2b4t5s3t6", "r2b000018s00001e"]],
  ["R2,C4,M1,S1..3,B4..5,NM", ["g4r2b4t5s1t3", "g4r2b000018s000003z"]],
  ["R2,C3,M0,S2..4,B3..3,NN", ["r2,c3,s4,2-3,b3,nn", "R2, C3, S2-4,3-4, B3, NN"]],
])("%s in every notation", (first, others) => {
  const { byCount, states, neighbourhood } = parseRule(first).rule;
  for (const text of others)
    expect(parseRule(text).rule).toMatchObject({ byCount, states, neighbourhood });
});

test("a MAP rule is the table that its bits spell", () => {
  const lifeAt = (entry) => {
    const others = (entry & ~16).toString(2).replaceAll("0", "").length;
    return Number(others === 3 || (others === 2 && (entry & 16) > 0));
  };
  const bits = Array.from({ length: 512 }, (_, entry) => lifeAt(entry)).join("");
  const code = Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2))).toString("base64");
  expect(parseRule(`MAP${code}`).rule.table).toEqual(parseRule("Life").rule.table);
});

// Each code has only bit 1 set, so a birth needs just the cell that is the lowest digit of a bit's
// number. The expected cells are those that bgolly gives.
test.each([
  ["south-east", 86, "", 8],
  ["south", 6, "", 7],
  ["north", 22, "", 1],
  ["south-east", 22, "/3", 8],
])("the %s is the lowest bit of %i characters of MAP%s", (_, length, states, place) => {
  const { table } = parseRule(`MAP${"Q".padEnd(length, "A")}${states}`).rule;
  const alone = Array.from({ length: 9 }, (_bit, bit) => table[1 << bit]);
  expect(alone).toEqual(alone.map((_bit, bit) => Number(bit === place)));
});

test("every well-known name means the rule that the manual gives it", () => {
  const manual = readFileSync(inProject("docs/rules.md"), "utf8");
  const table = /## Names(.*?)##/s.exec(manual)[1];
  const listed = [...table.matchAll(/\| ([^|`]+?) +\| `(.+?)`/g)].flatMap(([, names, rule]) =>
    names.split(", ").map((name) => [name, rule]),
  );
  expect(listed.map(([name]) => [name, parseRule(name).rule.name])).toEqual(listed);
  const unlisted = Object.keys(NAMED_RULES).filter((name) => !new Map(listed).has(name));
  expect(unlisted).toEqual(["Conway's Life", "Game of Life", "Conway's Game of Life"]);
  for (const name of unlisted) expect(parseRule(name).rule.name).toBe("B3/S23");
});

test.each([
  ["B39/S23", /9 neighbours/],
  ["B5/S2V", /5 neighbours/],
  ["B1a/S", /no shape 1a/],
  ["23/3/300", /300 states/],
  ["B3/S23/X", /not a valid rule/],
  ["LostTable", /"LostTable" is an unknown name, or a rule table/],
  ["JvN29", /von Neumann/],
  ["LifeInvestigator", /Investigator/],
  ["B45/S34L", /triangular/],
  ["R2,C2,S3-5,B4,NL", /triangular/],
  ["R1,C2,S3-5,B4,NW111101111", /weighted/],
  ["R2,C2,S3-5,B4,N@891891", /custom/],
  ["R2,C2,S3-5,B4,NQ", /unknown neighbourhood/],
  ["R2,C2,S3-25,B4", /counts 25 cells/],
  ["R2,C2,S5-3,B4", /no counts in 5-3/],
  ["r2b18s00001e", /not a whole Catagolue rule/],
  ["R501,C2,S3,B4", /limit of 500/],
  ["R2,C2,S3,B4:K20*,20", /grid that Larger than Life lacks/],
  ["B7/S34H", /7 neighbours/],
  ["B2a/S34H", /no shape 2a/],
  ["MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7o", /MAP/],
  ["W23", /Wolfram/],
  ["B3/S23:K0,10", /bounded grid/],
  ["B3/S23:T10+1,10+1", /bounded grid/],
  ["B3/S23:Q5", /bounded grid/],
])("%s is refused for what it is", (text, reason) => {
  expect(() => parseRule(text)).toThrow(reason);
});

test("V counts only the four neighbours that share a side", () => {
  const { table } = parseRule("B1/SV").rule;
  expect([table[0b000_000_010], table[0b000_000_001], table[0b101_000_111]]).toEqual([1, 0, 1]);
});

// Each grid is lettered in reading order and shown inside the ring of cells that lie across its
// edges.
test.each([
  ["P4,3", "...... .ABCD. .EFGH. .IJKL. ......"],
  ["T4,3", "LIJKLI DABCDA HEFGHE LIJKLI DABCDA"],
  ["T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"],
  ["T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"],
  ["K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"],
  ["K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"],
  ["K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"],
  ["C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"],
  ["S3", "AADGC AABCG BDEFH CGHII GCFII"],
])("the edges of :%s join as Golly's do", (suffix, expected) => {
  const { grid } = parseRule(`Life:${suffix}`);
  const letterAt = (x, y) => {
    const cell =
      x >= 0 && y >= 0 && x < grid.width && y < grid.height ? { x, y } : cellAcrossEdge(grid, x, y);
    return cell ? String.fromCharCode(65 + cell.y * grid.width + cell.x) : ".";
  };
  const ring = (length) => Array.from({ length: length + 2 }, (_, at) => at - 1);
  expect(
    ring(grid.height)
      .map((y) =>
        ring(grid.width)
          .map((x) => letterAt(x, y))
          .join(""),
      )
      .join(" "),
  ).toBe(expected);
});
