// The entry of a worker thread: it takes one task at a time, and reports on it.
import { setFlagsFromString } from "node:v8";
import { parentPort } from "node:worker_threads";
import { LifeError } from "../../core/errors.js";
import { Pacer, type Progress } from "../../core/pacer.js";
import { announceLeftovers, type Leftover } from "../../io/leftovers.js";
import { NODE } from "../../io/platform.js";
import { ReaderGone } from "../../io/save-stream.js";
import { type InputOf, type TaskName, TASKS } from "./tasks.js";

export interface Order<Name extends TaskName> {
  name: Name;
  input: InputOf<Name>;
}

export type Report =
  | { leftover: Leftover; isFinished: boolean }
  | { progress: Progress }
  | { warning: string }
  | { result: unknown }
  | { failure: ConstructorParameters<typeof LifeError> | "reader gone" };

function post(report: Report): void {
  parentPort!.postMessage(report);
}

async function carryOut<Name extends TaskName>({ name, input }: Order<Name>): Promise<void> {
  const context = {
    ...NODE,
    pacer: new Pacer(NODE.system, { onProgress: (progress) => post({ progress }) }),
    warn: (warning: string) => post({ warning }),
  };
  try {
    post({ result: await TASKS[name](input, context) });
  } catch (error) {
    if (error instanceof ReaderGone) return post({ failure: "reader gone" });
    // Anything else is a bug. It ends this thread, and is reported for this task alone.
    if (!(error instanceof LifeError)) throw error;
    post({ failure: [error.code, error.problem, error.remedy, error.place] });
  }
}

// V8 may guess that a table's rows live long, and put them where only a full collection frees them.
// A large table then takes twice the memory and time.
setFlagsFromString("--no-allocation-site-pretenuring");
announceLeftovers((leftover, isFinished) => post({ leftover, isFinished }));
parentPort!.on("message", (order: Order<TaskName>) => void carryOut(order));
