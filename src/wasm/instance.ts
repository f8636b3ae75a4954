import { fromBase64 } from "@exodus/bytes/base64.js";
import { LifeError } from "../core/errors.js";

/** Node's types lack it. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
};

export interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): void;
}

/** A number that a module exports. */
export interface Global {
  value: number;
}

const PAGE = 1 << 16;
/** The kernels' addresses are signed. */
const MAX_PAGES = 2 ** 31 / PAGE;
/** A vector may be read, or written back as it was, beyond the last value that is wanted. */
const SLACK = 128;
/**
 * Once any memory has grown, V8 checks every typed array at each use, which slows them by a fifth. So one
 * whose size is not known starts with room for most work.
 */
const USUAL_BYTES = 1 << 23;

const modules = new Map<string, object>();

/** All zeros. A page costs nothing until it is touched. */
export function memoryOf(bytes: number): Memory {
  return allocated(bytes, false);
}

function allocated(bytes: number, mayGrow: boolean): Memory {
  const initial = Math.ceil((bytes + SLACK) / PAGE);
  try {
    return new WebAssembly.Memory({ initial, maximum: mayGrow ? MAX_PAGES : initial });
  } catch {
    throw outOfMemory();
  }
}

export function outOfMemory(): LifeError {
  return new LifeError(
    "limit",
    "the system has no more memory to give, or no more address space",
    "Ask for a smaller board or picture, or raise any ulimit -v. Under one, the library needs node --disable-wasm-trap-handler.",
  );
}

export function growingMemory(bytes = USUAL_BYTES): Memory {
  return allocated(bytes, true);
}

/** Instances of the same code share what has been compiled, so a further one is cheap. */
export function instanceOf<Exports extends { memory: Memory }>(
  code: string,
  memory: Memory,
  imports = {},
): Exports {
  if (!modules.has(code)) modules.set(code, new WebAssembly.Module(fromBase64(code)));
  return new WebAssembly.Instance(modules.get(code)!, { env: { memory }, ...imports })
    .exports as Exports;
}

/** Growing makes every earlier view of the memory empty. */
export function bufferWithRoom(memory: Memory, bytes: number): ArrayBuffer {
  const missing = bytes + SLACK - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
  } catch {
    throw outOfMemory();
  }
  return memory.buffer;
}

/** Hands out the addresses of a memory that is yet to be made. */
export class Addresses {
  constructor(public end = 0) {}

  take(bytes: number): number {
    const start = this.end;
    this.end += Math.ceil(bytes / 16) * 16 + SLACK;
    return start;
  }
}
