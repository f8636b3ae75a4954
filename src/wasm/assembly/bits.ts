// The stepping engines' kernels for 3x3 rules. This is AssemblyScript: see .build/wasm.js.
export { stepBounded } from "./bounded";
export { boundsOfBoard, boundsOfPlane, paint } from "./looks";
export { noteBlock, noteCell, stepPlane } from "./plane";
