// A quadtree's store, for cells/squares.ts. This is AssemblyScript: see .build/wasm.js.
export { blockOf, leafAmong, middleOf, writeRows } from "./leaves";
export { join, leafOf, open, usedBytes } from "./store";
