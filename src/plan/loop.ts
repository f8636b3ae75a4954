import { Effort } from "../analysis/effort.js";
import { fateOf } from "../analysis/fate.js";
import { lcm, modulo } from "../core/arithmetic.js";
import { LifeError } from "../core/errors.js";
import { type Box, centredOn, grown, union } from "../core/geometry.js";
import type { Pacer } from "../core/pacer.js";
import { openAxes } from "../engine/universe.js";
import type { Pattern } from "../formats/pattern.js";
import type { Settings } from "../options/settings.js";
import { boardFrom, boxOfRun, withRoom } from "./fit.js";
import { boxOfCycle, type Repeating, whenClear, withStreams } from "./loop-box.js";
import { boxOf } from "./placement.js";
import type { Camera, Plan, Span } from "./plan.js";
import { type Space, universeOn } from "./space.js";
import { nothingRepeats } from "./span.js";

/** Plans `--seamless`: exactly one cycle, started once it is all that the board shows. */
export async function planLoop(
  pattern: Pattern,
  space: Space,
  settings: Settings,
  pacer: Pacer,
): Promise<Plan> {
  const { edges, universe } = space;
  if (!space.board && (edges === "dead" || edges === "wrap")) {
    const board = boardFrom(
      await boxForEdges(pattern, space, settings, pacer),
      pattern,
      space,
      settings.offset,
    );
    const closed = { edges, board, universe: universeOn(pattern.rule, board, edges) };
    return planLoop(pattern, closed, settings, pacer);
  }

  const fate = await fateOf(universe, pattern.grid, settings.limit, pacer);
  if (fate.kind === "unknown") throw nothingRepeats(fate, "Give --ticks N in place of --seamless");
  if (fate.kind === "dies") throw nothingToLoop(`the pattern dies at generation ${fate.settlesAt}`);
  const { shift, period } = fate.ending;
  const camera = shift.x || shift.y ? { shift, period, origin: fate.settlesAt } : undefined;
  const open = openAxes(universe);
  const board =
    open.x || open.y ? await windowOn(fate, camera, pattern, space, settings, pacer) : space.board!;
  return {
    pattern,
    universe,
    board,
    camera,
    span: loopSpan(fate, board, settings),
    watchesEdges: false,
  };
}

/** A fitted board for dead or wrapped edges comes from how the pattern behaves without them. */
async function boxForEdges(
  pattern: Pattern,
  space: Space,
  { limit }: Settings,
  pacer: Pacer,
): Promise<Box> {
  const fate = await fateOf(space.universe, pattern.grid, limit, pacer);
  if (fate.kind !== "repeats") return withRoom(boxOf(pattern));
  const last = fate.settlesAt + fate.ending.period;
  const box = await boxOfRun(pattern, { ...space, edges: "open" }, last, pacer);
  return fate.ending.fired.length > 0 ? withStreams(box, fate) : box;
}

async function windowOn(
  fate: Repeating,
  camera: Camera | undefined,
  pattern: Pattern,
  space: Space,
  settings: Settings,
  pacer: Pacer,
): Promise<Box> {
  const cycle = await boxOfCycle(fate, camera, new Effort(space.universe, pacer));
  if (!cycle) throw nothingToLoop("the pattern ends as spaceships that fly apart");
  const { board } = space;
  if (board && settings.offset) return board;
  if (board && (cycle.width > board.width || cycle.height > board.height)) {
    const needed = `${cycle.width}x${cycle.height}`;
    const problem = `the loop needs a ${needed} board, and the grid is ${board.width}x${board.height}`;
    throw new LifeError("input", problem, `Use --grid ${needed} or larger, or --grid fit.`);
  }
  if (board) return centredOn(cycle, board);

  let box = withRoom(cycle);
  if (fate.ending.fired.length > 0) box = union(box, grown(withStreams(cycle, fate), 1));
  if (camera) box = union(box, wake(box, camera, settings.trail ?? 0));
  return boardFrom(box, pattern, space, settings.offset);
}

/** Where the ship was when its oldest afterglow was alive. */
function wake(box: Box, { shift, period }: Camera, trail: number): Box {
  const back = (step: number) => Math.sign(step) * Math.ceil((Math.abs(step) * trail) / period);
  return { ...box, x: box.x - back(shift.x), y: box.y - back(shift.y) };
}

function loopSpan(fate: Repeating, board: Box, { from = 1, every = 1, trail = 0 }: Settings): Span {
  const { period } = fate.ending;
  // A trail must be made of the cycle too. Whole periods are skipped, to keep the opening phase.
  const earliest = whenClear(fate, board) + trail;
  const phase = from > 1 ? from - 1 : fate.settlesAt;
  const first = phase >= earliest ? phase : earliest + modulo(phase - earliest, period);
  return { first, length: lcm(period, every), every };
}

function nothingToLoop(why: string): LifeError {
  const remedy = "Use --ticks auto in place of --seamless to show its whole story.";
  return new LifeError("input", `${why}, so there is no cycle to loop`, remedy);
}
