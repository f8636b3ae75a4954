// A forecast is a formula for the whole future of a pattern that grows by the same cells in every
// period, as a puffer does.
//
// The pattern is a few parts. Each comes back after a period, moved by its own shift. One part is
// the front. In each period it adds a segment of exhaust to the trails of some of the others, and
// the segment then moves as that part does. So a trail reaches from the front to its part, and gets
// longer as they separate. Here the front FF moves right, and P is older exhaust, which is at rest:
//
//     period 0     P P P FF
//     period 1     P P P a FF           a is the segment
//     period 2     P P P a b FF         b is a copy of it, moved by the front's shift
//     period 3     P P P a b c FF
//
// A rake is the same, but that P and the segments are ships, and have a shift of their own.
//
// The formula is proven by induction. Suppose that it is right at two periods in a row. What
// happens to a cell in a period of n generations depends only on the cells within n of it. If those
// all belong to one part and its trails, they are just what they were a period ago, one shift back,
// and so they do the same again. That holds everywhere once the parts are far enough from each
// other and from other parts' trails, which `periodsUntilSeparated` works out. From then on the
// formula is right for ever.
import { CellList, CellSet } from "../../cells/cell-list.js";
import { type Box, dot, grown, type Point, scaled, vectorBetween } from "../../core/geometry.js";
import type { World } from "../../world/world.js";
import { DIRECTIONS } from "../ships/hull.js";

/** Some cells as they are at period 0, and how far they move in each period. */
export interface Part {
  cells: CellList;
  shift: Point;
}

/** Any part but the front. */
export interface OtherPart extends Part {
  /** What the front has added to this part's trail by period 1. With no trail it is empty. */
  segment: CellList;
}

export interface Forecast {
  /** The generation at which period 0 starts. */
  generation: number;
  /** The generations after which every part repeats. */
  period: number;
  front: Part;
  others: OtherPart[];
}

/**
 * Builds the forecast in which `front`, one of the `parts`, makes the exhaust. Each part has all
 * the cells that go along with its shift, so the parts may overlap. `nextCells` is the whole
 * pattern at period 1. The result is only a guess until it has been checked.
 */
export function buildForecast(
  timing: Pick<Forecast, "generation" | "period">,
  front: Part,
  parts: Part[],
  nextCells: CellList,
): Forecast {
  const claimed = new CellSet();
  const explainedNext = new CellSet();
  const claimCells = ({ cells, shift }: Part) => {
    const own = cells.filter((x, y) => !claimed.has(x, y));
    claimed.addAll(own);
    explainedNext.addAll(own.moved(shift));
    return { cells: own, shift };
  };
  // The front claims last, so it keeps only the cells that no other part carries away.
  const otherParts = parts.filter((part) => part !== front).map(claimCells);
  const frontPart = claimCells(front);

  // A new cell belongs to the part that had a cell in the same place, as seen from the front.
  const newCells = nextCells.filter((x, y) => !explainedNext.has(x, y));
  const others = otherParts.map((part) => {
    const copies = new CellSet();
    copies.addAll(part.cells.moved(front.shift));
    return { ...part, segment: newCells.filter((x, y) => copies.has(x, y)) };
  });
  return { ...timing, front: frontPart, others };
}

export function partsWithTrails({ others }: Forecast): OtherPart[] {
  return others.filter(({ segment }) => segment.length > 0);
}

/** Returns the segments of a part's trail after this many periods, the newest first. */
export function predictTrail({ front }: Forecast, part: OtherPart, periods: number): CellList[] {
  return Array.from({ length: periods }, (_, age) =>
    part.segment.moved(scaled(front.shift, periods - 1 - age)).moved(scaled(part.shift, age)),
  );
}

/** Returns all the cells after this many periods. */
export function predictCells(forecast: Forecast, periods: number): CellList {
  const { front, others } = forecast;
  return CellList.union([
    ...[front, ...others].map(({ cells, shift }) => cells.moved(scaled(shift, periods))),
    ...partsWithTrails(forecast).flatMap((part) => predictTrail(forecast, part, periods)),
  ]);
}

/** Whether the world has exactly the cells that are forecast after this many periods. */
export function matchesWorld(forecast: Forecast, periods: number, world: World): boolean {
  const cells = predictCells(forecast, periods);
  if (cells.length !== world.population()) return false;
  return cells.filter((x, y, state) => world.stateAt(x, y) !== state).length === 0;
}

/**
 * Finds the period from which the parts are far enough apart for the induction, and stay so. The
 * result is Infinity if they never are.
 */
export function periodsUntilSeparated(forecast: Forecast): number {
  const { others } = forecast;
  const front = frontWithNewestSegments(forecast);
  const ends = others.map(withOldestSegment);
  const waits = ends.flatMap((end, at) => [
    periodsUntilClear(forecast, end, [front]),
    ...ends.map((otherEnd, otherAt) => {
      if (otherAt === at) return 0;
      // A trail lies between its two ends, so a line that has both on one side has all of it there.
      const hasTrail = others[otherAt]!.segment.length > 0;
      return periodsUntilClear(forecast, end, hasTrail ? [front, otherEnd] : [otherEnd]);
    }),
  ]);
  return Math.max(0, ...waits);
}

/**
 * Finds the period from which the forecast is proven, and a view that moves with the front shows
 * only the front and its trails. `box` is that view at period 0.
 */
export function periodsUntilViewClears(forecast: Forecast, box: Box): number {
  const { x, y, width, height } = grown(box, 1);
  const corners = new CellList(4);
  for (const cornerX of [x, x + width]) {
    for (const cornerY of [y, y + height]) corners.add(cornerX, cornerY, 1);
  }
  const view = { cells: corners, shift: forecast.front.shift };
  return Math.max(
    periodsUntilSeparated(forecast),
    ...forecast.others.map((part) => periodsUntilClear(forecast, withOldestSegment(part), [view])),
  );
}

/** The near end of all the trails, moved back to where it would be at period 0. */
export function frontWithNewestSegments({ front, others }: Forecast): Part {
  const segments = others.map(({ segment }) => segment.moved(scaled(front.shift, -1)));
  return { ...front, cells: CellList.union([front.cells, ...segments]) };
}

/** The far end of a part's trail, moved back to where it would be at period 0. */
function withOldestSegment({ cells, segment, shift }: OtherPart): Part {
  return { cells: CellList.union([cells, segment.moved(scaled(shift, -1))]), shift };
}

/**
 * Finds the period from which some line has `end` on one side and all the `obstacles` on the other,
 * and the gap is at least twice as wide as a signal can travel in a period. The lines that are
 * tried are those of a hull's sides, and those that run along each trail.
 */
function periodsUntilClear(forecast: Forecast, end: Part, obstacles: Part[]): number {
  const { front, period } = forecast;
  const acrossTrails = partsWithTrails(forecast).flatMap(({ shift }) => {
    const { x, y } = vectorBetween(front.shift, shift);
    return [
      { x: y, y: -x },
      { x: -y, y: x },
    ];
  });
  // Distances and speeds are dot products with `axis`, which points from the obstacles to the end.
  const periodsAlong = (axis: Point) => {
    // The front's shift is tried on the end's cells too, which puts them a little further back.
    const slack = Math.abs(dot(axis, vectorBetween(front.shift, end.shift)));
    const neededGap = 2 * period * (Math.abs(axis.x) + Math.abs(axis.y)) + slack + 1;
    const nearSide = -end.cells.extentAlong(scaled(axis, -1));
    const waits = obstacles.map(({ cells, shift }) => {
      const shortfall = neededGap - (nearSide - cells.extentAlong(axis));
      const speed = dot(axis, vectorBetween(shift, end.shift));
      if (speed < 0 || (speed === 0 && shortfall > 0)) return Infinity;
      return shortfall > 0 ? Math.ceil(shortfall / speed) : 0;
    });
    return Math.max(...waits);
  };
  return Math.min(...[...DIRECTIONS, ...acrossTrails].map(periodsAlong));
}
