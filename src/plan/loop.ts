import { Effort } from "../analysis/effort.js";
import { fateOf } from "../analysis/fate.js";
import { lcm, modulo } from "../core/arithmetic.js";
import { LifeError } from "../core/errors.js";
import { type Box, centredOn, encloses, grown, union } from "../core/geometry.js";
import type { Pacer } from "../core/pacer.js";
import { openAxes } from "../engine/engines.js";
import type { Pattern } from "../formats/reader/reader.js";
import type { Settings } from "../app/options/settings.js";
import { skippedStoryWarning } from "../app/advice.js";
import { boardFrom, withRoom } from "./fit.js";
import { boxOfCycle, type Repeating, whenClear, withStreams } from "./loop-box.js";
import { tooSmall } from "./placement.js";
import type { Camera, Plan, Span, Warn } from "./plan.js";
import type { Space } from "./board.js";
import { nothingRepeats } from "./span.js";

/** Plans `--seamless`: exactly one cycle, started once it is all that the board shows. */
export async function planLoop(
  pattern: Pattern,
  space: Space,
  settings: Settings,
  pacer: Pacer,
  warn: Warn,
): Promise<Plan> {
  const { universe } = space;
  const fate = await fateOf(universe, pattern.grid, settings.limit, pacer);
  if (fate.kind === "unknown") throw nothingRepeats(fate, "Give --ticks N in place of --seamless");
  if (fate.kind === "dies") throw nothingToLoop(`the pattern dies at generation ${fate.settlesAt}`);
  const { shift, period } = fate.ending;
  const camera = shift.x || shift.y ? { shift, period, origin: fate.settlesAt } : undefined;
  const open = openAxes(universe);
  const board =
    open.x || open.y ? await windowOn(fate, camera, pattern, space, settings, pacer) : space.board!;
  const warning = skippedStoryWarning(fate, space, settings);
  if (warning) warn(warning);
  return {
    pattern,
    universe,
    board,
    camera,
    span: loopSpan(fate, board, settings),
  };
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
  const { offset, trail = 0 } = settings;
  if (board && !offset) {
    if (cycle.width > board.width || cycle.height > board.height)
      throw tooSmall("the loop", cycle, board);
    return centredOn(cycle, board);
  }

  let box = withRoom(cycle);
  if (fate.ending.fired.length > 0) box = union(box, grown(withStreams(cycle, fate), 1));
  if (camera) box = union(box, wake(box, camera, trail));
  const window = board ?? boardFrom(box, pattern, space, offset);
  if (offset && !space.universe.bounded && !encloses(window, cycle)) {
    const remedy = "Leave out --offset, and the loop is centred.";
    throw new LifeError("input", "with this offset the loop would leave the board", remedy);
  }
  return window;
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
