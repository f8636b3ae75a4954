// Starts the command's bundle from V8's code cache, which saves compiling it at every run.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { capToRestartFor, followRestarter, restart } from "./process/address-space.js";

const BUNDLE = join(__dirname, "life.cjs");

/**
 * Named after the Node that made it. V8 checks only its own version, which many builds of Node
 * share, and it crashes on the cache of another of them. A cache takes time by its size, so `info` has
 * its own.
 */
export const CODE_CACHE = join(
  __dirname,
  `${process.argv[2] === "info" ? "info" : "run"}-${process.version}-${statSync(process.execPath, { throwIfNoEntry: false })?.size}.cache`,
);

export function start(): void {
  const cap = capToRestartFor();
  if (cap) return restart(cap);
  followRestarter();
  runBundle();
}

export function runBundle(): Script {
  // The build makes sure that the bundle is ASCII, which is quicker to read than UTF-8.
  const source = readFileSync(BUNDLE, "latin1");
  const cachedData = existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined;
  const script = new Script(source, { filename: BUNDLE, cachedData });
  (script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
  return script;
}
