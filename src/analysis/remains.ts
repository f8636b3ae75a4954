// What a pattern is called, and which objects it leaves, as `life info` reports them.
import { copyToBlocks } from "../cells/builder.js";
import type { CellList } from "../cells/cell-list.js";
import { isZero } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import { withCommas } from "../core/text.js";
import { gridOf } from "../rules/topology.js";
import type { Universe } from "../world/universe.js";
import { type Fate, hasStream, type RepeatingFate } from "./fate.js";
import { toCanonicalWechsler } from "./objects/apgcode.js";
import { blockCornerOf, CellPool, toGridCells } from "./objects/cell-pool.js";
import { findCensusProblem } from "./objects/census-rule.js";
import { Classifier } from "./objects/classifier.js";
import { nameOfCode, nameOfPattern, rarityOf } from "./objects/names.js";
import { cellsOf, kindOf, type ObjectKind, type ObjectType } from "./objects/object.js";
import { Sample } from "./objects/sample.js";
import { survey } from "./objects/survey.js";
import { withoutShips } from "./ships/split.js";

/** A pattern of several objects has a code of its own only up to this many cells. */
const MAX_CONSTELLATION_CELLS = 1000;
/** No pattern that has a name has more cells than this. */
const MAX_NAMED_CELLS = 100;
/** The longest period that a ship in several pieces may have, if it is to be found on a torus. */
const MAX_CIRCLING_PERIOD = 128;

/** How many a pattern leaves of one object, in any phase or orientation. */
export interface ObjectCount {
  /** Its apgcode. It is null if it needs a grid's edges, or has millions of cells in a period. */
  code: string | null;
  /** Its common name, or else its code. */
  name: string | null;
  kind: ObjectKind;
  period: number;
  count: number;
}

export interface Remains {
  /** The apgcode of a pattern that is a still life, an oscillator or a spaceship from the start. */
  code: string | null;
  /**
   * The objects that it leaves, commonest first, with any spaceships that escape. It is null if
   * the fate is unknown or is endless growth, or if objects are not known under the rule.
   */
  objects: ObjectCount[] | null;
}

export const NO_REMAINS: Remains = { code: null, objects: null };

/** `problem` says why there are no objects, where the fate does not. */
export async function findRemains(
  fate: Fate,
  universe: Universe,
  scheduler: Scheduler,
): Promise<Remains & { commonName?: string; problem?: string }> {
  const isFinite = fate.kind === "repeats" && !hasStream(fate);
  const uncounted: Remains = { code: null, objects: fate.kind === "dies" ? [] : null };
  const problem = findCensusProblem(universe) ?? findSizeProblem(fate);
  if (problem) return { ...uncounted, problem: isFinite ? problem : undefined };

  const classifier = new Classifier(universe, scheduler);
  const { cells } = fate.start;
  const commonName =
    cells.length > 0 && cells.length <= MAX_NAMED_CELLS
      ? nameOfPattern(toCanonicalWechsler([cells], classifier.orientations), universe.rule)
      : undefined;
  if (!isFinite) return { ...uncounted, commonName };
  const types = await listFinalObjects(fate, classifier);
  const code = await findOwnCode(fate, types, classifier);
  return {
    code,
    objects: countObjects(types),
    commonName: code ? nameOfCode(code, universe.rule) : commonName,
  };
}

function findSizeProblem(fate: Fate): string | undefined {
  if (fate.kind !== "repeats" || fate.ending.cells.length <= LIMITS.censusCells) return undefined;
  return `objects are looked for only among up to ${withCommas(LIMITS.censusCells)} cells`;
}

type FoundType = Omit<ObjectType, "phases">;

async function listFinalObjects(
  { ending }: RepeatingFate,
  classifier: Classifier,
): Promise<FoundType[]> {
  const { universe } = classifier;
  const { generation, period } = ending;
  const origin = { x: 0, y: 0 };
  const types: FoundType[][] = [];
  for (const ship of ending.escaping) {
    const cells = ship.cellsAt(generation);
    const found = await classifier.identify({ cells, origin }, generation, ship.period);
    types.push(found!.map(({ type }) => type));
  }
  let rest = withoutShips(ending.cells, ending.escaping, generation);
  const grid = gridOf(universe.topology);
  // No ship is faster than a cell a generation.
  if (grid && period >= Math.min(grid.width || Infinity, grid.height || Infinity)) {
    const circling = await takeCirclingShips(rest, generation, period, classifier);
    types.push(circling.types);
    rest = circling.rest;
  }

  const cells = copyToBlocks(rest, 2, blockCornerOf(universe.topology));
  const { objects, others, length } = await survey(classifier, cells, generation, period);
  for (const cluster of others) {
    const onGrid = toGridCells(cluster, universe.topology);
    const cycle =
      (await classifier.findCycle(onGrid, generation + length, period, universe)) ?? ending;
    types.push([{ code: null, name: null, period: cycle.period, shift: cycle.shift }]);
  }
  return [...types.flat(), ...objects.map(({ type }) => type)];
}

/**
 * On a torus no ship escapes. Those that are back in their places after the whole pattern's period
 * are going round it, and are taken out so that their lanes do not join the ash into one cluster.
 */
async function takeCirclingShips(
  list: CellList,
  generation: number,
  period: number,
  classifier: Classifier,
): Promise<{ types: FoundType[]; rest: CellList }> {
  const { topology } = classifier.universe;
  const cells = copyToBlocks(list, 2, blockCornerOf(topology));
  const sample = new Sample(classifier, cells, generation);
  const found = [...(await sample.listLasting(MAX_CIRCLING_PERIOD)), ...(await sample.listClear())];
  const kept = new CellPool(topology, cells);
  // A twisted edge mirrors a ship, so there it cannot be told where one should be.
  const { shape } = gridOf(topology)!;
  const later = shape === "torus" || shape === "dead-edged" ? generation + period : generation;
  const ships = found.filter(
    (object) => !isZero(object.type.shift) && kept.takeIfUntouched(cellsOf(object, later), 0),
  );
  return { types: ships.map(({ type }) => type), rest: list.filter((x, y) => kept.has(x, y)) };
}

async function findOwnCode(
  { start, settlesAt, ending }: RepeatingFate,
  types: FoundType[],
  classifier: Classifier,
): Promise<string | null> {
  if (settlesAt > 0 || ending.escaping.length > 0) return null;
  if (types.length === 1) return types[0]!.code;
  if (start.cells.length > MAX_CONSTELLATION_CELLS) return null;
  return (await classifier.identifyWhole(start.cells, 0, ending.period))?.code ?? null;
}

/**
 * Of two objects that a pattern leaves equally many of, the one that is commoner in soups is first.
 */
function countObjects(types: FoundType[]): ObjectCount[] {
  const counts = new Map<string, ObjectCount>();
  for (const type of types) {
    const { code, name, period } = type;
    const kind = kindOf(type);
    const key = code ?? `${kind} ${period}`;
    if (!counts.has(key)) counts.set(key, { code, name, kind, period, count: 0 });
    counts.get(key)!.count++;
  }
  return [...counts]
    .sort(
      ([keyOfA, a], [keyOfB, b]) =>
        b.count - a.count || rarityOf(a.code) - rarityOf(b.code) || (keyOfA < keyOfB ? -1 : 1),
    )
    .map(([, each]) => each);
}
