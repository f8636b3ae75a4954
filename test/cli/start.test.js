import { cpSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject, workspace } from "../support/command.js";

function copyProject(...parts) {
  const space = workspace();
  for (const part of parts) cpSync(inProject(part), space.path(part), { recursive: true });
  return { ...space, node: (words) => space.shell(`"$0" ${words}`) };
}

test.each([
  ["a clone", [".build"], /"npm ci/],
  ["an installed package", [], /"npm pack"/],
])("%s that is not built says in one line what to run", (_, more, remedy) => {
  const { status, stderr } = copyProject("bin", "package.json", ...more).node(
    "bin/life.js --version",
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^life: not built yet: .*\n$/)]);
  expect(stderr).toMatch(remedy);
});

test("the code cache is given only to the very Node that made it", () => {
  const caches = readdirSync(inProject("dist/cli")).filter((name) => name.endsWith(".cache"));
  expect(caches.map((name) => name.split("-")[0]).sort()).toEqual(["info", "notes", "run"]);
  const space = copyProject("bin", "package.json", "dist/cli");
  const usesCache = (disguise) => {
    space.write(
      "spy.cjs",
      `const vm = require("vm"), { Script } = vm;
      vm.Script = function (source, options) {
        console.error(options.cachedData !== undefined);
        return new Script(source, options);
      };
      for (const [key, value] of Object.entries(${JSON.stringify(disguise)}))
        Object.defineProperty(process, key, { value });`,
    );
    const { status, stderr } = space.node("--require ./spy.cjs bin/life.js --version");
    expect(status).toBe(0);
    return JSON.parse(stderr);
  };
  const anotherBuild = { execPath: space.path("package.json") };
  expect([{}, { version: "v20.0.1" }, anotherBuild].map(usesCache)).toEqual([true, false, false]);
});

test.skipIf(process.platform !== "linux")("it runs under a cap on its address space", () => {
  const space = workspace();
  const line = "run - --camera follow --ticks 1e5 --duration 1 --size 160 --out -";
  const capped = (more) =>
    space.shell(`ulimit -v 4000000; echo 'b2o$2o$bo!' | life ${line}${more}`);
  const { status, stdout } = capped("");
  expect([status, capped(" --unknown").status]).toEqual([0, 2]);
  expect(stdout.equals(space.ok(line, "b2o$2o$bo!").stdout)).toBe(true);
});

test.skipIf(process.platform !== "linux")(
  "under that cap it reads and writes the descriptors that it is given",
  () => {
    const space = workspace({ "a.rle": "bo$2bo$3o!" });
    const line = "run /dev/fd/3 --format csv --ticks 2 --out /dev/fd/5 3<a.rle 5>a.csv";
    expect(space.shell(`ulimit -v 4000000; life ${line}`).status).toBe(0);
    expect(space.text("a.csv")).toBe(space.ok("run a.rle --format csv --ticks 2 --out -").text);
  },
);
