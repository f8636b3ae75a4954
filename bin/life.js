#!/usr/bin/env node
// CommonJS, by the package.json beside this file, because Node starts that fastest.
const { existsSync } = require("node:fs");

if (existsSync(`${__dirname}/../dist/cli/start.cjs`)) require("../dist/cli/start.cjs").start();
else {
  // An installed package has no source, so only a clone can be built where it is.
  const remedy = existsSync(`${__dirname}/../.build`)
    ? 'run "npm ci --ignore-scripts=false" in the clone'
    : 'run "npm pack" in a built clone of tidy-life, and "npm install" that tarball';
  console.error(`life: not built yet: ${remedy}`);
  process.exitCode = 1;
}
