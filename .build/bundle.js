// Bundles the command and the library. Dependencies stay outside, where npm can update them.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
};

for (const folder of ["dist/cli", "dist/lib"]) rmSync(folder, { recursive: true, force: true });

await Promise.all([
  // In CommonJS a module behind a dynamic import is set up only if it is reached.
  build({
    ...shared,
    entryPoints: { life: "src/cli/main.ts", worker: "src/batch/worker.ts" },
    outdir: "dist/cli",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "bundleUrl" },
    banner: {
      js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename);',
    },
  }),
  build({
    ...shared,
    entryPoints: ["src/index.ts"],
    outdir: "dist/lib",
    format: "esm",
    splitting: true,
  }),
]);
