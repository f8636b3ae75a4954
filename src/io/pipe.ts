// A named pipe is opened without blocking. A blocked open, read or write cannot be called off, and
// Node waits for it even to exit, so no signal could end the run.
import { constants, openSync } from "node:fs";
import { Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { Pacer } from "../core/pacer.js";
import { systemCode } from "./failure.js";

const RETRY_MS = 20;

export function pipeToRead(path: string): Socket {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  return new Socket({ fd, readable: true, writable: false });
}

/** Waits until the pipe has a reader. */
export async function pipeToWrite(path: string, pacer: Pacer): Promise<Socket> {
  for (;;) {
    try {
      const fd = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
      return new Socket({ fd, readable: false, writable: true });
    } catch (error) {
      if (systemCode(error) !== "ENXIO") throw error;
    }
    await setTimeout(RETRY_MS);
    if (pacer.due) await pacer.rest();
  }
}
