// Compiles each AssemblyScript module to a file whose export is its WebAssembly. The code imports that
// as #wasm/NAME, so it goes inside the bundles.
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const MODULES = [
  "bits",
  "changes",
  "hashlife",
  "lens",
  "lzw",
  "range",
  "rle",
  "rle-rows",
  "screen",
  "squares",
  "windows",
];
const FLAGS = [
  "-O3 --runtime stub --enable simd --importMemory --noAssert --outFile out.wasm",
  // It warns of vectors in any file's exports, though none of those reach JavaScript.
  "--disableWarning 112",
].join(" ");

export async function buildWasm() {
  mkdirSync("dist/wasm", { recursive: true });
  for (const name of MODULES) {
    const writeFile = (_, bytes) =>
      writeFileSync(
        `dist/wasm/${name}.js`,
        `export default "${Buffer.from(bytes).toString("base64")}";\n`,
      );
    const words = [`src/wasm/assembly/${name}.ts`, ...FLAGS.split(" ")];
    const { error } = await asc.main(words, { stderr: process.stderr, writeFile });
    if (error) throw error;
  }
}
