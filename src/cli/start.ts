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
  const script = loadBundle();
  if (CACHE_NAME === "info") delayOptimising();
  runBundle(script);
}

/** The build saves the cache from this script, after a typical run. */
export function loadBundle(): Script {
  // The build makes sure that the bundle is ASCII, which is quicker to read than UTF-8.
  const source = readFileSync(BUNDLE, "latin1");
  const cachedData = existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined;
  return new Script(source, { filename: BUNDLE, cachedData });
}

export function runBundle(script: Script): void {
  // The build wraps the bundle in a function of `require` and `__dirname`.
  const run = script.runInThisContext() as (load: NodeJS.Require, folder: string) => void;
  run(require, __dirname);
}

/**
 * Makes V8 wait fifteen times as long before it optimises a function. A search calls dozens of
 * small functions, and most searches end before optimising them has paid. Waiting saves a sixth of
 * their time. A short film would gain less than it takes to load node:v8, so only `life info` does
 * this.
 *
 * Only the V8 of Node 20 has this flag. A code cache is refused once a flag has changed, so the
 * bundle must be loaded first.
 */
function delayOptimising(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  process.getBuiltinModule("node:v8").setFlagsFromString("--interrupt-budget=1000000");
}
