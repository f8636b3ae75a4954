// Starts the command's bundle from V8's code cache, which saves compiling it at every run.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { exitWithParent, findUnhandledCap, restartUnderCap } from "./process/address-space.js";

const BUNDLE = join(__dirname, "life.cjs");

/**
 * A cache takes time to load in proportion to its size. So `life info` has one of its own, and so
 * does a run with notes.
 */
const CACHE_NAME =
  process.argv[2] === "info" ? "info" : process.argv.includes("--note") ? "notes" : "run";
const NODE_BINARY_SIZE = statSync(process.execPath, { throwIfNoEntry: false })?.size;

/**
 * The cache's path names the build of Node that made it, by its version and its size. V8 checks
 * only its own version, which many builds of Node share, and can crash on another build's cache.
 */
export const CODE_CACHE = join(
  __dirname,
  `${CACHE_NAME}-${process.version}-${NODE_BINARY_SIZE}.cache`,
);

export function start(): void {
  const cap = findUnhandledCap();
  if (cap) return restartUnderCap(cap);
  exitWithParent();
  runBundle();
}

/** Returns the script, from which the build saves the cache after a typical run. */
export function runBundle(): Script {
  // The build makes sure that the bundle is ASCII, which is quicker to read than UTF-8.
  const source = readFileSync(BUNDLE, "latin1");
  const cachedData = existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined;
  const script = new Script(source, { filename: BUNDLE, cachedData });
  // The build wraps the bundle in a function of `require` and `__dirname`.
  const run = script.runInThisContext() as (load: NodeJS.Require, folder: string) => void;
  run(require, __dirname);
  return script;
}
