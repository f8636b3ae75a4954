// Tests the behaviour that Node documents for Windows, as far as any system can imitate it.
import { expect, test } from "vitest";
import { normaliseGlob } from "../../src/io/read/find-files.ts";
import { workspace } from "../support/command.js";

/** Makes a workspace whose `patched` runs the command with these changes to Node's fs. */
function withPatch(patch) {
  const space = workspace({ "patch.cjs": `const fs = require("fs"), real = { ...fs }; ${patch}` });
  return {
    ...space,
    patched: (line) => space.shell(`NODE_OPTIONS="--require ./patch.cjs" life ${line}`),
  };
}

test("reads and writes that stop short lose nothing", () => {
  const space = withPatch(`
    fs.writeSync = (fd, bytes, from = 0, length = bytes.length - from, at) =>
      real.writeSync(fd, bytes, from, Math.min(length, 7), at);
    fs.readSync = (fd, bytes, from, length, at) =>
      real.readSync(fd, bytes, from, Math.min(length, 7), at);`);
  const statusOf = (line) => JSON.parse(space.patched(`${line} --json`).text).status;
  for (const format of ["gif", "csv"]) {
    const line = `run glider --ticks 3 --format ${format}`;
    expect([statusOf(line), statusOf(line)]).toEqual(["written", "unchanged"]);
    expect(space.read(`glider.${format}`)).toEqual(space.ok(`${line} --out -`).stdout);
  }
  space.write("glider.csv", space.text("glider.csv").replaceAll("\n", "\r\n"));
  expect(statusOf("run glider --ticks 3 --format csv --check")).toBe("unchanged");
});

test("no file is open when it is renamed or replaced", () => {
  const space = withPatch(`
    const open = new Map();
    fs.openSync = (path, ...rest) => {
      const fd = real.openSync(path, ...rest);
      open.set(fd, require("path").resolve(String(path)));
      return fd;
    };
    fs.closeSync = (fd) => (open.delete(fd), real.closeSync(fd));
    fs.renameSync = (...paths) => {
      const held = paths.filter((path) => [...open.values()].includes(path));
      real.writeSync(1, held.length + " open;");
      real.renameSync(...paths);
    };`);
  for (const out of ["a.csv", "a.gif", "a.png"]) {
    // A longer run's table matches to the end of the shorter one, so it is read to the last.
    space.ok(`run glider --ticks 3 --out ${out}`);
    expect(space.patched(`run glider --ticks 2 --out ${out}`).text).toBe("0 open;");
  }
});

test.each(["a.csv", "a.rle"])("%s is up to date with the CRLF endings that git gave it", (out) => {
  const space = workspace();
  const line = `run random --grid 150 --edges wrap --ticks 2 --out ${out}`;
  space.ok(line);
  const checkedOut = space.text(out).replaceAll("\n", "\r\n");
  space.write(out, checkedOut);
  space.ok(`${line} --check`);
  expect([space.summaries(line)[0].status, space.text(out)]).toEqual(["unchanged", checkedOut]);
  expect(space.life(`${line} --check --seed 2`).status).toBe(3);
});

test("in a glob a backslash separates folders on Windows, and escapes elsewhere", () => {
  expect(normaliseGlob("C:\\dl\\**\\*.rle", "win32")).toBe("C:/dl/**/*.rle");
  expect(normaliseGlob("a\\*b/*.rle", "linux")).toBe("a\\*b/*.rle");
});
