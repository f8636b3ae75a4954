// Writes a WebAssembly module at run time, in the binary format. It has only what the loop of
// engine/circuit/ needs. Binaryen and wabt could do this, but each is megabytes, and takes longer
// to load than most runs take in all.
//
// WebAssembly is a stack machine, so the code of an operation is its operands' code followed by its
// own. Each function here takes and returns such code.

/** Bytes, in arrays that may nest. They are flattened only once, at the end. */
export type Code = number | Code[];

const I32 = 0x7f;
const V128 = 0x7b;
const SIMD_PREFIX = 0xfd;

/** An unsigned number in LEB128, which has seven bits to a byte. */
function unsigned(value: number): Code {
  return value < 128 ? value : [(value & 127) | 128, unsigned(value >> 7)];
}

function simd(opcode: number): (...operands: Code[]) => Code {
  return (...operands) => [operands, SIMD_PREFIX, unsigned(opcode)];
}

export const local = {
  get: (index: number): Code => [0x20, unsigned(index)],
  set: (index: number, value: Code): Code => [value, 0x21, unsigned(index)],
};

export const i32 = {
  /** The value must be from 0 to 63, which take one byte. */
  const: (value: number): Code => [0x41, value],
  add: (a: Code, b: Code): Code => [a, b, 0x6a],
  lessThan: (a: Code, b: Code): Code => [a, b, 0x48],
};

export const v128 = {
  /** The 0 says that the address need not be aligned. */
  load: (address: Code, offset: number): Code => [simd(0)(address), 0, unsigned(offset)],
  store: (address: Code, offset: number, value: Code): Code => [
    simd(11)(address, value),
    0,
    unsigned(offset),
  ],
  /** Takes 16 bytes of the 32 that two vectors make, from byte `start` on. */
  slice: (low: Code, high: Code, start: number): Code => [
    simd(13)(low, high),
    Array.from({ length: 16 }, (_, at) => start + at),
  ],
  not: simd(77),
  and: simd(78),
  andnot: simd(79),
  or: simd(80),
  xor: simd(81),
};

export const i32x4 = { shiftLeft: simd(171), shiftRight: simd(173), add: simd(174) };

export function doWhile(body: Code, condition: Code): Code {
  return [0x03, 0x40, body, condition, 0x0d, 0, 0x0b];
}

export interface WasmFunction {
  name: string;
  /** How many parameters it has. All are i32, and they are its first locals. It returns nothing. */
  parameters: number;
  /** How many further locals it has, all v128. */
  vectors: number;
  body: Code;
}

/** Returns a module that imports `env.memory`, as the kernels do, and exports one function. */
export function assemble({ name, parameters, vectors, body }: WasmFunction): Uint8Array {
  const section = (id: number, onlyEntry: Code) => [id, withLength([1, onlyEntry])];
  const magicAndVersion = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const type = section(1, [0x60, withLength(Array<Code>(parameters).fill(I32)), 0]);
  const imports = section(2, [encodeName("env"), encodeName("memory"), 2, 0, 0]);
  const functions = section(3, 0);
  const exports = section(7, [encodeName(name), 0, 0]);
  const code = section(10, withLength([1, unsigned(vectors), V128, body, 0x0b]));
  return new Uint8Array(flatten([magicAndVersion, type, imports, functions, exports, code]));
}

function encodeName(name: string): Code {
  return withLength(Array.from(name, (letter) => letter.charCodeAt(0)));
}

function withLength(code: Code): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

function flatten(code: Code): number[] {
  return ([code] as unknown[]).flat(Infinity) as number[];
}
