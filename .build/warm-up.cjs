// Runs the command once with the given arguments, then saves what V8 compiled for it.
const { writeFileSync } = require("node:fs");
const { CODE_CACHE, loadBundle, runBundle } = require("../dist/cli/start.cjs");

const script = loadBundle();
runBundle(script);
process.on("exit", () => writeFileSync(CODE_CACHE, script.createCachedData()));
