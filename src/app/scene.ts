// Builds the scene that --add asks for: it loads each added pattern, turns it, advances it and puts
// it in its place.
import { copyToBlocks } from "../cells/builder.js";
import type { Cells } from "../cells/cells.js";
import { orientPattern } from "../cells/orient.js";
import { type Pattern, toWorldCell } from "../cells/pattern.js";
import { addToPattern, type Piece } from "../cells/scene.js";
import { LifeError } from "../core/errors.js";
import { type Box, moved, scaled, type Size } from "../core/geometry.js";
import { formatNumbered, quoted } from "../core/text.js";
import { Simulation } from "../plan/simulation/simulation.js";
import { alternates, needsEdges, type Rule } from "../rules/rule.js";
import { PLANE } from "../rules/topology.js";
import type { Context } from "./context.js";
import { findAddedSource, loadSource } from "./load-source.js";
import type { Addition } from "./options/additions.js";
import type { Settings } from "./options/settings.js";
import { parseGeneratedSource } from "./source.js";

/** An added "random" has no board to fill, so it gets the size that soup searches use. */
const ADDED_SOUP_SIZE = { width: 16, height: 16 };

export async function buildScene(
  main: Pattern,
  { add = [], seed, density, font, rulePath }: Settings,
  context: Context,
): Promise<Pattern> {
  const { scheduler, warn } = context;
  const settings = { seed, density, font, rulePath, grid: ADDED_SOUP_SIZE };
  const loaded = new Map<string, Pattern>();
  const pieces: (Piece & { number: number })[] = [];
  const addedSizes: Size[] = [];
  for (const [at, addition] of add.entries()) {
    const name = `addition ${at + 1}, ${quoted(addition.pattern)}`;
    try {
      let pattern = loaded.get(addition.pattern);
      if (!pattern) {
        pattern = await loadSource(
          findAddedSource(addition, context),
          settings,
          context,
          hostRuleOf(main),
        );
        loaded.set(addition.pattern, pattern);
        for (const warning of pattern.warnings) warn(`${name}: ${warning}`);
      }
      scheduler.expectCost(pattern.cells.population);
      const cells = await turnAndAdvance(pattern, addition, context);
      const { width = 0, height = 0 } = cells.bounds() ?? {};
      addedSizes.push({ width, height });
      if (cells.population > 0) pieces.push({ cells, at: addition.at, number: at + 1 });
      else warn(`${name}: it has no live cells${addition.advance ? " once advanced" : ""}`);
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      const { code, problem, remedy, place } = error;
      throw new LifeError(code, `addition ${at + 1}: ${problem}`, remedy, place);
    }
    if (scheduler.due) await scheduler.yield();
  }

  const { pattern, overlapping } = addToPattern(main, pieces);
  if (overlapping.length > 0) {
    const numbers = overlapping.map((at) => pieces[at]!.number);
    warn(
      `the cells of ${formatNumbered("addition", numbers)} overlap earlier ones, and replace them`,
    );
  }
  return { ...pattern, addedSizes };
}

/** Finds where an "rle:" source's cells lie once advanced, from the top left of its drawing. */
export async function measureDrawing(
  source: string,
  advance: number,
  main: Pattern,
  context: Context,
): Promise<Box | undefined> {
  try {
    if (context.scheduler.due) await context.scheduler.yield();
    const pattern = await loadSource(parseGeneratedSource(source)!, {}, context, hostRuleOf(main));
    const bounds = (await turnAndAdvance(pattern, { advance }, context)).bounds();
    const topLeft = toWorldCell(pattern, { r: pattern.topRow!, c: 1 });
    return bounds && moved(bounds, scaled(topLeft, -1));
  } catch (error) {
    if (error instanceof LifeError) return undefined;
    throw error;
  }
}

/** The walls are part of the main pattern, and would be in the way of one that is advanced. */
function hostRuleOf({ rule }: Pattern): Rule {
  return { ...rule, walls: undefined };
}

/** The pattern is advanced alone, on the plane. */
async function turnAndAdvance(
  asRead: Pattern,
  { rotate, flip, advance = 0 }: Pick<Addition, "rotate" | "flip" | "advance">,
  { scheduler }: Context,
): Promise<Cells> {
  const pattern = orientPattern(asRead, { rotate, flip });
  const { rule, cells } = pattern;
  if (advance === 0) return cells;
  if (needsEdges(rule) || (alternates(rule) && advance % 2 === 1)) {
    const problem = `rule ${rule.name} has B0, so after advance=${advance} the space around it would be alive`;
    const remedy = `Leave out advance${alternates(rule) ? ", or make it even" : ""}.`;
    throw new LifeError("usage", problem, remedy);
  }
  const span = { first: advance, length: 1, every: 1 };
  const context = { scheduler, notify() {} };
  const simulation = new Simulation({ pattern, topology: PLANE, span }, context, "framing");
  const world = await simulation.worldAt(advance);
  return world.tree ?? copyToBlocks(world, rule.states, cells.anchor);
}
