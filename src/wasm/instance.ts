// Starts the kernels: the loops that are written in AssemblyScript and compiled to WebAssembly.
// A kernel's data lies in a memory that its caller makes and lays out, and that is freed with it.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { LifeError } from "../core/errors.js";

/** Node's types do not declare WebAssembly. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => WasmModule;
  Instance: new (module: WasmModule, imports: object) => { exports: unknown };
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
};

export type WasmModule = object;

export interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): void;
}

/** A number that a module exports. */
export interface Global {
  value: number;
}

const PAGE_BYTES = 1 << 16;
/** The kernels' addresses are signed 32-bit numbers. */
const MAX_PAGES = 2 ** 31 / PAGE_BYTES;
/**
 * A kernel works on 16 bytes at once, so it may read, or write back unchanged, past an array's end.
 */
const SLACK_BYTES = 128;
/**
 * A memory whose size is not known starts with this much, which is enough for most runs. Once any
 * memory has grown, V8 checks every typed array at each use, and that slows them by a fifth.
 */
const USUAL_BYTES = 1 << 23;

/** The compiled modules, by their code. */
const modules = new Map<string, WasmModule>();

/** Makes a memory of zeros that cannot grow. A page costs nothing until it is touched. */
export function createMemory(bytes: number): Memory {
  return allocate(bytes, false);
}

export function createGrowableMemory(bytes = USUAL_BYTES): Memory {
  return allocate(bytes, true);
}

function allocate(bytes: number, mayGrow: boolean): Memory {
  const initial = Math.ceil((bytes + SLACK_BYTES) / PAGE_BYTES);
  try {
    return new WebAssembly.Memory({ initial, maximum: mayGrow ? MAX_PAGES : initial });
  } catch {
    throw outOfMemory();
  }
}

/** Grows the memory if it is smaller than `bytes`. That makes every earlier view of it empty. */
export function growToFit(memory: Memory, bytes: number): ArrayBuffer {
  const missing = bytes + SLACK_BYTES - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  } catch {
    throw outOfMemory();
  }
  return memory.buffer;
}

export function outOfMemory(): LifeError {
  return new LifeError(
    "limit",
    "the system has no more memory to give, or no more address space",
    "Ask for a smaller board or picture, or raise any ulimit -v. Under one, the library needs node --disable-wasm-trap-handler.",
  );
}

/** `code` is a module in base64. It is compiled only once, so a further instance is cheap. */
export function instantiate<Exports extends { memory: Memory }>(
  code: string,
  memory: Memory,
  imports = {},
): Exports {
  if (!modules.has(code)) modules.set(code, compile(fromBase64(code)));
  return link(modules.get(code)!, memory, imports) as Exports;
}

export function compile(bytes: Uint8Array): WasmModule {
  return new WebAssembly.Module(bytes);
}

/** Makes an instance of a module, and returns its exports. */
export function link(module: WasmModule, memory: Memory, imports = {}): unknown {
  return new WebAssembly.Instance(module, { env: { memory }, ...imports }).exports;
}

/**
 * Passes one instance of a kernel on from each user to the next. A new memory for every small file
 * would keep V8 collecting garbage all through a batch.
 */
export class InstanceCache<Exports extends { memory: Memory }> {
  private spare: Exports | undefined;

  constructor(private readonly code: string) {}

  /** Gives an instance with at least this much memory, which may hold what its last user left. */
  acquire(bytes: number): Exports {
    const { spare } = this;
    if (!spare || bytes > USUAL_BYTES)
      return instantiate(this.code, createMemory(Math.max(bytes, USUAL_BYTES)));
    this.spare = undefined;
    return spare;
  }

  /**
   * After this, neither the instance nor any view of its memory may be used. A large one is not
   * kept.
   */
  release(instance: Exports): void {
    if (instance.memory.buffer.byteLength <= USUAL_BYTES + PAGE_BYTES) this.spare = instance;
  }
}

/** Lays out a memory that is yet to be made, by handing out the addresses of its arrays in turn. */
export class Addresses {
  constructor(public end = 0) {}

  take(bytes: number): number {
    const start = this.end;
    this.end += Math.ceil(bytes / 16) * 16 + SLACK_BYTES;
    return start;
  }
}
