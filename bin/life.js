#!/usr/bin/env node
// CommonJS, by the package.json beside this file, because Node starts that fastest.
require("../dist/cli/start.cjs").start();
