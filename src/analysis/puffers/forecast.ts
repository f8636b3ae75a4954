// A formula for all the future of a pattern that grows by the same cells in every lap.
//
// The pattern is a few parts, each of which comes back after a lap, moved by its own shift. One is the
// source. In each lap it adds a unit of cells to the wake of some others, and the unit then moves as
// that part does. So a wake reaches from the source to its part, and gets longer as they separate.
//
// Suppose that the formula is right at two laps in a row. What happens to a cell in a lap depends only
// on those within a lap's distance. If they all belong to one part and its wakes, they are just what
// they were a lap ago, one shift back, and so they do the same again. That holds everywhere once the
// parts are far enough from each other and from other parts' wakes. Then the formula is right for ever.
import { CellList, CellSet } from "../../cells/cell-list.js";
import { type Box, dot, grown, type Point, scaled, vectorBetween } from "../../core/geometry.js";
import type { World } from "../../world/world.js";
import { DIRECTIONS } from "../ships/hull.js";

/** Cells at lap 0, and how far they move in each lap. */
export interface Part {
  cells: CellList;
  shift: Point;
}

export interface FarPart extends Part {
  /** What the source has added to this part's wake at lap 1. It is empty if there is no wake. */
  unit: CellList;
}

export interface Forecast {
  /** Of lap 0. */
  generation: number;
  /** In generations. */
  period: number;
  source: Part;
  far: FarPart[];
}

/** `parts` are the cells that go along with each shift. `next` has all the cells of lap 1. */
export function forecastOf(
  start: Pick<Forecast, "generation" | "period">,
  source: Part,
  parts: Part[],
  next: CellList,
): Forecast {
  const [taken, reached] = [new CellSet(), new CellSet()];
  const ownOf = ({ cells, shift }: Part) => {
    const own = cells.filter((x, y) => !taken.has(x, y));
    taken.addAll(own);
    reached.addAll(own.moved(shift));
    return { cells: own, shift };
  };
  // The source comes last, so it keeps only the cells that no other part carries away.
  const others = parts.filter((part) => part !== source).map(ownOf);
  const own = ownOf(source);
  const added = next.filter((x, y) => !reached.has(x, y));
  const far = others.map((part) => {
    const copies = new CellSet();
    copies.addAll(part.cells.moved(source.shift));
    return { ...part, unit: added.filter((x, y) => copies.has(x, y)) };
  });
  return { ...start, source: own, far };
}

/** A unit of a wake at lap `laps`, when it is `age` laps old. */
export function unitAt({ source }: Forecast, part: FarPart, laps: number, age: number): CellList {
  return part.unit.moved(scaled(source.shift, laps - 1 - age)).moved(scaled(part.shift, age));
}

export function predictCells(forecast: Forecast, laps: number): CellList {
  const { source, far } = forecast;
  return CellList.union([
    ...[source, ...far].map(({ cells, shift }) => cells.moved(scaled(shift, laps))),
    ...wakesOf(forecast).flatMap((part) =>
      Array.from({ length: laps }, (_, age) => unitAt(forecast, part, laps, age)),
    ),
  ]);
}

export function wakesOf({ far }: Forecast): FarPart[] {
  return far.filter(({ unit }) => unit.length > 0);
}

export function isRightAt(forecast: Forecast, laps: number, world: World): boolean {
  const cells = predictCells(forecast, laps);
  if (cells.length !== world.population()) return false;
  return cells.filter((x, y, state) => world.stateAt(x, y) !== state).length === 0;
}

/** The lap from which the parts are far enough apart for good. It is infinite if there is none. */
export function periodsUntilSeparated(forecast: Forecast): number {
  const { far } = forecast;
  const whole = wholeSourceOf(forecast);
  const ends = far.map(endOf);
  const waits = ends.flatMap((end, at) => [
    lapsToClear(forecast, end, [whole]),
    // A wake lies between its two ends.
    ...ends.map((other, otherAt) => {
      if (otherAt === at) return 0;
      return lapsToClear(forecast, end, far[otherAt]!.unit.length > 0 ? [whole, other] : [other]);
    }),
  ]);
  return Math.max(0, ...waits);
}

/** The proven lap from which a box that moves with the source shows only that and its wakes. */
export function periodsUntilViewClears(forecast: Forecast, box: Box): number {
  const { x, y, width, height } = grown(box, 1);
  const corners = new CellList(4);
  for (const left of [x, x + width]) for (const top of [y, y + height]) corners.add(left, top, 1);
  const view = { cells: corners, shift: forecast.source.shift };
  return Math.max(
    periodsUntilSeparated(forecast),
    ...forecast.far.map((part) => lapsToClear(forecast, endOf(part), [view])),
  );
}

/** The source with the newest unit of each wake. */
export function wholeSourceOf({ source, far }: Forecast): Part {
  const units = far.map(({ unit }) => unit.moved(scaled(source.shift, -1)));
  return { ...source, cells: CellList.union([source.cells, ...units]) };
}

/** A part with the oldest unit of its wake. */
function endOf({ cells, unit, shift }: FarPart): Part {
  return { cells: CellList.union([cells, unit.moved(scaled(shift, -1))]), shift };
}

/** The lap from which a line keeps `end` two laps' distance from all that lies among `others`. */
function lapsToClear(forecast: Forecast, end: Part, others: Part[]): number {
  const { source, period: lap } = forecast;
  const acrossWakes = wakesOf(forecast).flatMap(({ shift }) => {
    const { x, y } = vectorBetween(source.shift, shift);
    return [
      { x: y, y: -x },
      { x: -y, y: x },
    ];
  });
  const waitAlong = (axis: Point) => {
    // The source's shift is tried on the end's cells too, which puts them a little further back.
    const slip = Math.abs(dot(axis, vectorBetween(source.shift, end.shift)));
    const needed = 2 * lap * (Math.abs(axis.x) + Math.abs(axis.y)) + slip + 1;
    const rear = -end.cells.extentAlong(scaled(axis, -1));
    const waits = others.map(({ cells, shift }) => {
      const lacking = needed - (rear - cells.extentAlong(axis));
      const speed = dot(axis, vectorBetween(shift, end.shift));
      if (speed < 0 || (speed === 0 && lacking > 0)) return Infinity;
      return lacking > 0 ? Math.ceil(lacking / speed) : 0;
    });
    return Math.max(...waits);
  };
  return Math.min(...[...DIRECTIONS, ...acrossWakes].map(waitAlong));
}
