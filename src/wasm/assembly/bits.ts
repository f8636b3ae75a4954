// The module that steps 3x3 rules for engine/bits/. Start at plane.ts for the choice of what to
// step, and at engine/circuit/ for the step itself. This is AssemblyScript: see .build/wasm.js.
export { countPlane } from "./block-counts";
export { stepBounded } from "./bounded";
export { registerBlock, registerCell, stepPlane } from "./plane";
export { findBoardBounds, findPlaneBounds, paint } from "./read-cells";
