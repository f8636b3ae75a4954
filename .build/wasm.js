// Compiles each AssemblyScript module to a file whose export is its WebAssembly. The code imports
// that as #wasm/NAME, so it goes inside the bundles.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const MODULES = [
  "bits",
  "canvas",
  "changes",
  "coverage",
  "hashlife",
  "lzw",
  "measure",
  "node-store",
  "overlay",
  "range",
  "rle",
  "rle-rows",
  "screen",
  "table",
  "windows",
  "yuv",
];
const FLAGS = [
  "-O3 --runtime stub --enable simd --importMemory --noAssert --outFile out.wasm",
  // It warns of vectors in any file's exports, though none of those reach JavaScript.
  "--disableWarning 112",
].join(" ");

export async function buildWasm() {
  mkdirSync("dist/wasm", { recursive: true });
  for (const name of MODULES) {
    const writeFile = (_, bytes) => writeModule(name, bytes);
    const words = [`src/wasm/assembly/${name}.ts`, ...FLAGS.split(" ")];
    const { error } = await asc.main(words, { stderr: process.stderr, writeFile });
    if (error) throw error;
  }
  // Node reads this one from its package. A browser cannot, so there it goes inside the bundle.
  writeModule("webp", readFileSync("node_modules/@jsquash/webp/codec/enc/webp_enc.wasm"));
}

function writeModule(name, bytes) {
  const base64 = Buffer.from(bytes).toString("base64");
  writeFileSync(`dist/wasm/${name}.js`, `export default "${base64}";\n`);
}
