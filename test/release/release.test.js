// Holds this build to what the release did. Later builds may add keys and exports, and no more.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as life from "../../dist/lib/index.js";
import { BIN } from "../support/command.js";
import { CALLS, CASES } from "./cases.js";
import { observe, RELEASE } from "./observe.js";

const pins = JSON.parse(readFileSync(join(RELEASE, "pins.json"), "utf8"));

test("every pin has its case, and every case its pin", () => {
  expect(Object.keys(pins.commands).sort()).toEqual(CASES.toSorted());
});

test.each(CASES)("life %s", (line) => {
  expect(observe(BIN, line)).toMatchObject(pins.commands[line]);
});

test("the library keeps its exports", () => {
  expect(Object.keys(life)).toEqual(expect.arrayContaining(pins.exports));
});

test.each(Object.keys(pins.calls))("the library's %s gives what it gave", async (name) => {
  expect({ result: await CALLS[name](life) }).toMatchObject({ result: pins.calls[name] });
});
