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
const END = 0x0b;
const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 };
const KIND = { function: 0, memory: 2 };

/** An unsigned number in LEB128, which has seven bits to a byte. */
function unsigned(value: number): Code {
  return value < 128 ? value : [(value & 127) | 128, unsigned(value >> 7)];
}

/** A number that is not negative, in signed LEB128, where a last byte's bit 6 is the sign. */
function signed(value: number): Code {
  return value < 64 ? value : [(value & 127) | 128, signed(value >> 7)];
}

function simd(opcode: number): (...operands: Code[]) => Code {
  return (...operands) => [operands, SIMD_PREFIX, unsigned(opcode)];
}

export const local = {
  get: (index: number): Code => [0x20, unsigned(index)],
  set: (index: number, value: Code): Code => [value, 0x21, unsigned(index)],
};

export const i32 = {
  const: (value: number): Code => [0x41, signed(value)],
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
  return [0x03, 0x40, body, condition, 0x0d, 0, END];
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
  const type = section(SECTION.type, [0x60, withLength(Array<Code>(parameters).fill(I32)), 0]);
  const memoryOfAnySize = [KIND.memory, 0, 0];
  const imports = section(SECTION.import, [
    encodeName("env"),
    encodeName("memory"),
    memoryOfAnySize,
  ]);
  // The function has type 0, and is itself function 0.
  const functions = section(SECTION.function, 0);
  const exports = section(SECTION.export, [encodeName(name), KIND.function, 0]);
  const code = section(SECTION.code, withLength([1, unsigned(vectors), V128, body, END]));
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
