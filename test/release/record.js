// node test/release/record.js FOLDER, where FOLDER is a built checkout of a release.
// It adds the cases that have no pin yet. A pin that exists is a promise, and is never rewritten.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CALLS, CASES } from "./cases.js";
import { observe, RELEASE } from "./observe.js";

const release = resolve(process.argv[2]);
const file = join(RELEASE, "pins.json");
const pins = existsSync(file)
  ? JSON.parse(readFileSync(file, "utf8"))
  : { exports: [], calls: {}, commands: {} };

const life = await import(pathToFileURL(join(release, "dist/lib/index.js")));
pins.exports = [...new Set([...pins.exports, ...Object.keys(life)])];
for (const [name, call] of Object.entries(CALLS)) pins.calls[name] ??= await call(life);
for (const line of CASES) pins.commands[line] ??= observe(join(release, "bin/life.js"), line);
writeFileSync(file, `${JSON.stringify(pins, null, 1)}\n`);
