// A copy of a world's cells at one generation, and the objects that can be found in it. Each list
// is made when it is first asked for, and then kept.
import { copyToBlocks } from "../../cells/builder.js";
import type { Cells, CellSource } from "../../cells/cells.js";
import { encloses, grown, isInside } from "../../core/geometry.js";
import { isOnGrid } from "../../rules/topology.js";
import { START_BOUNDS } from "../../world/stepping-limits.js";
import { INTERACTION_DISTANCE } from "../common/clusters.js";
import { CellPool, toGridCells } from "./cell-pool.js";
import type { Classifier } from "./classifier.js";
import { takeClearObjects } from "./clear-objects.js";
import { boundsOf, cellsOf, type LifeObject } from "./object.js";
import { type Survey, survey } from "./survey.js";

/** A survey ends early after this many cells, which take a few hundredths of a second. */
const MAX_SURVEY_CELLS = 2 ** 27;

export class Sample {
  private readonly surveys = new Map<number, Survey>();
  private next: Sample | undefined;
  private clear: LifeObject[] | undefined;
  private heldByEdges: LifeObject[] | undefined;

  constructor(
    private readonly classifier: Classifier,
    readonly cells: Cells,
    private readonly generation: number,
  ) {}

  async listClear(): Promise<LifeObject[]> {
    if (this.clear) return this.clear;
    const { classifier, cells, generation } = this;
    const pool = new CellPool(classifier.universe.topology, cells);
    return (this.clear = (await takeClearObjects(classifier, pool, cells, generation)).objects);
  }

  /** Lists the objects that nothing comes near for `length` generations. */
  async listLasting(length: number): Promise<LifeObject[]> {
    return (await this.survey(length)).objects;
  }

  /**
   * Lists those that do so from the end of that time, if they have phases that one generation might
   * not show to be an object. Any other counts only once it is clear.
   */
  async listLastingNext(length: number): Promise<LifeObject[]> {
    const first = await this.survey(length);
    this.next ??= new Sample(this.classifier, first.end, this.generation + first.length);
    return (await this.next.listLasting(length)).filter(({ type }) => type.period > 2);
  }

  /**
   * Lists the objects that last only because they lean on an edge, or reach right round a torus.
   */
  async listHeldByEdges(length: number): Promise<LifeObject[]> {
    const { classifier, cells } = this;
    const { universe } = classifier;
    const { topology } = universe;
    if (this.heldByEdges || topology.kind === "plane") return this.heldByEdges ?? [];
    const surveyed = await this.survey(length);
    const generation = this.generation + surveyed.length;
    const atStart = new CellPool(topology, cells);
    const objects: LifeObject[] = [];
    for (const cluster of surveyed.others) {
      const { x, y, width, height } = grown(boundsOf(cluster), INTERACTION_DISTANCE);
      if (isOnGrid(topology, x, y) && isOnGrid(topology, x + width - 1, y + height - 1)) continue;
      const onGrid = toGridCells(cluster, topology);
      const type = await classifier.identifyWhole(onGrid, generation, length, universe);
      const object = type && { type, origin: { x: 0, y: 0 }, generation };
      if (object && atStart.hasAll(cellsOf(object, this.generation))) objects.push(object);
    }
    return (this.heldByEdges = objects);
  }

  private async survey(length: number): Promise<Survey> {
    const { classifier, generation, surveys } = this;
    if (!surveys.has(length)) {
      const cells = withoutFarCells(this.cells);
      surveys.set(length, await survey(classifier, cells, generation, length, MAX_SURVEY_CELLS));
    }
    return surveys.get(length)!;
  }
}

/** A survey steps its world, which cannot hold a ship that has flown a billion cells. */
function withoutFarCells(cells: Cells): Cells {
  if (encloses(START_BOUNDS, cells.bounds() ?? START_BOUNDS)) return cells;
  const near: CellSource = {
    forEach: (visit) =>
      cells.forEach((x, y, state) => isInside(START_BOUNDS, x, y) && visit(x, y, state)),
  };
  return copyToBlocks(near, 2, cells.anchor);
}
