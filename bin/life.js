#!/usr/bin/env node
// The command is one CommonJS bundle, because Node starts those fastest.
require("../dist/cli/life.cjs");
