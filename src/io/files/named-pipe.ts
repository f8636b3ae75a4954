// Opens a named pipe (a FIFO) without blocking. A blocked open, read or write cannot be cancelled,
// and Node waits for it even in order to exit, so no signal could end the run.
import { constants, openSync } from "node:fs";
import { Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { Scheduler } from "../../core/scheduler.js";
import { systemErrorCode } from "./system-errors.js";

const RETRY_MS = 20;

export function openPipeToRead(path: string): Socket {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  return new Socket({ fd, readable: true, writable: false });
}

/** Waits until the pipe has a reader. Until then, a non-blocking open fails with ENXIO. */
export async function openPipeToWrite(path: string, scheduler: Scheduler): Promise<Socket> {
  for (;;) {
    try {
      const fd = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
      return new Socket({ fd, readable: false, writable: true });
    } catch (error) {
      if (systemErrorCode(error) !== "ENXIO") throw error;
    }
    await setTimeout(RETRY_MS);
    if (scheduler.due) await scheduler.yield();
  }
}
