// Searches give up by counted work, and settle ties by the order of a world's cells. So each engine
// must keep both as they were released. The figures here are those of 61ee71d.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { readRuleFile } from "../../src/formats/rule-file/index.ts";
import { parseRule } from "../../src/rules/families.ts";
import { PLANE } from "../../src/rules/topology.ts";
import { soup } from "../support/arbitraries.js";
import { shifted } from "../support/oracle.js";
import { randomTable } from "../support/tables.js";
import { cellsOf, onGrid, worldOf } from "../support/worlds.js";

const TORUS = { shape: "torus", width: 70, height: 45 };
const ruleOf = (name) =>
  typeof name === "string" ? parseRule(name).rule : readRuleFile(randomTable(...name).text);

test.each([
  ["B3/S23", "plane", "53101 10 ac8594cc"],
  ["B2-a/S12", "plane", "159352 10 09ca4981"],
  ["B017/S1", "plane", "59646 11 738d6c3c"],
  ["B2/S345/C4", "plane", "897200 34 44efa9dc"],
  ["WireWorld", "plane", "510122 12 9781a24b"],
  ["WireWorld", "torus", "478435 11 d8e96f46"],
  [[3, "vonNeumann", "rotate4", 9, 60], "plane", "878466 156 68437f62"],
  [[3, "vonNeumann", "rotate4", 9, 60], "torus", "21353 12 20c713a8"],
  [[5, "Moore", "rotate4", 7, 30], "plane", "179562 36 795bf5ce"],
])("%j on the %s keeps its work, its blocks and its order", (name, shape, expected) => {
  const rule = ruleOf(name);
  const cells = shifted(soup(7, { width: 70, height: 45 }, rule.states), -3, -2);
  const world = worldOf(cells, shape === "torus" ? onGrid(rule, TORUS) : { rule, topology: PLANE });
  while (world.generation < 200) world.advance(200);
  const order = createHash("sha256")
    .update([...cellsOf(world)].join())
    .digest("hex");
  expect(`${world.work} ${world.blocksInUse} ${order.slice(0, 8)}`).toBe(expected);
});
