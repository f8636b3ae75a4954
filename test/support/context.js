// What the stages below the command need, for tests that call them directly.
import { Scheduler } from "../../src/core/scheduler.ts";
import * as read from "../../src/formats/read.ts";
import { NODE } from "../../src/io/platform.ts";

export function newContext({ refusesHeavy = false } = {}) {
  return {
    ...NODE,
    scheduler: new Scheduler(NODE.system, {}, refusesHeavy),
    warn() {},
    notify() {},
  };
}

export function readPattern(content, options) {
  return read.readPattern(content, { name: "test", ...options }, newContext());
}
