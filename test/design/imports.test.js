import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject, workspace } from "../support/command.js";

const REFUSED = {
  "src/plan/upward.ts": 'export { a } from "../render/a.js";',
  "src/render/type.ts": 'export type { A } from "../app/options/settings.js";',
  "src/render/inline-type.ts": 'export type A = import("../app/a.js").A;',
  "src/core/dynamic.ts": 'export const a = await import("../rules/a.js");',
  "src/engine/sideways.ts": 'export { a } from "../formats/a.js";',
  "src/formats/table/parent.ts": 'export { a } from "../a.js";',
  "src/jobs/child.ts": 'export { a } from "./batch/a.js";',
  "src/cells/roundabout.ts": 'export { a } from "../core/../app/a.js";',
  "src/unlisted/any.ts": 'export { a } from "../core/a.js";',
  "src/encode/files.ts": 'export { readFileSync } from "node:fs";',
  "src/jobs/files.ts": 'export { readFileSync } from "node:fs";',
  "src/app/path.ts": 'export { join } from "node:path";',
  "src/formats/bare.ts": 'export const zlib = await import("zlib");',
  "src/encode/buffer.ts": 'export const a = Buffer.from("a");',
  "src/api/process.ts": "export const a = process.env.A;",
  "src/browser/io.ts": 'export { a } from "../io/a.js";',
};
const ALLOWED = {
  "src/jobs/path.ts": 'export { join } from "node:path";',
  "src/io/buffer.ts": "export const a = Buffer.from(process.argv[0]);",
  "src/render/downward.ts": 'export { a } from "../plan/a.js";',
  "src/render/own.ts": 'export { a } from "./a.js";',
  "src/encode/child.ts": 'export const a = await import("./gif/a.js");',
  "src/io/files.ts": 'export { readFileSync } from "node:fs";',
};

test("the linter refuses every kind of import that points the wrong way, and Node below io/", () => {
  const config = readFileSync(inProject(".oxlintrc.mjs"));
  const space = workspace({ ...REFUSED, ...ALLOWED, "config.mjs": config });
  const words = [inProject("node_modules/oxlint/bin/oxlint"), "-c", "config.mjs", "-f", "json"];
  const { stdout } = spawnSync(process.execPath, [...words, "src"], { cwd: space.path(".") });
  const files = new Set(JSON.parse(stdout).diagnostics.map(({ filename }) => filename));
  expect(files).toEqual(new Set(Object.keys(REFUSED)));
});
