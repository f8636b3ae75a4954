// The module that stores a quadtree's nodes for cells/node-store.ts. This is AssemblyScript: see
// .build/wasm.js.
export { addBlock, addLeafFromRows, joinCentre, writeRows } from "./leaves";
export { addLeaf, initialise, join, usedBytes } from "./store";
