// The module of an overlay's kernels. This is AssemblyScript: see .build/wasm.js.
export {
  apply,
  coverSegment,
  coverTriangle,
  paintCovered,
  paintRow,
  setClip,
  setUp,
} from "./overlay-marks";
export { classifyTiles, findDirtyTiles, setUpTiles, splice } from "./overlay-tiles";
