import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exp2, log2 } from "../../src/core/powers.ts";
import { inProject } from "../support/command.js";

test("powers and logarithms are within rounding of the machine's own", () => {
  const property = fc.property(fc.double({ min: -60, max: 60, noNaN: true }), (exponent) => {
    expect(exp2(exponent) / 2 ** exponent).toBeCloseTo(1, 13);
    expect(log2(2 ** exponent)).toBeCloseTo(exponent, 12);
  });
  fc.assert(property);
});

test("code that decides pixels calls no function whose last bit may differ between machines", () => {
  const inexact = /Math\.(pow|exp|expm1|log\w*|a?(sin|cos|tan)h?|atan2|cbrt|hypot|random)\(/;
  const files = ["src/plan", "src/render"].flatMap((folder) =>
    readdirSync(inProject(folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => `${folder}/${name}`),
  );
  expect(files).toContain("src/render/cells/pixel-renderer.ts");
  expect(files.filter((file) => inexact.test(readFileSync(inProject(file), "utf8")))).toEqual([]);
});
