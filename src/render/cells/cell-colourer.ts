// Gives each cell in view its colour. That may depend on the cell's past: under --trail a cell that
// has died fades out, and under --shade a live cell is coloured by its age or by its object.
//
// Only the last few generations can matter, so no history is kept. To colour generation 100 with a
// trail of 3, the world is run to 97, and each of 97, 98, 99 and 100 is looked at in turn. If 99
// was the last to be coloured, only 100 is.
import { Scratch } from "../../core/bytes.js";
import { areaOf, type Box, isSameBox } from "../../core/geometry.js";
import { copyOverlap, emptyRaster, type Raster } from "../../core/raster.js";
import type { Simulation } from "../../plan/simulation/simulation.js";
import { type CellColours, DEAD } from "../colours/palette.js";
import type { AgeColours } from "../colours/shades.js";
import type { ObjectShades } from "./object-shades.js";

const NO_BOX: Box = { x: 0, y: 0, width: 0, height: 0 };

export class CellColourer {
  /** How many earlier generations can leave a trail, or make a cell look young. */
  readonly lookBack: number;
  /** The last generation that was coloured. */
  generation = -Infinity;
  private states = emptyRaster(NO_BOX);
  private colours = this.states;
  /** In a zoom the box has a new size in every frame. */
  private readonly buffers = { states: new Scratch(), colours: new Scratch() };
  private readonly colourOfState: Uint8Array;
  private readonly trail: Trail | undefined;
  private readonly ages: Ages | undefined;
  private readonly byKind: number[] | undefined;
  /** The palette indices of dead and alive are 0 and 1, so two plain states need no translating. */
  private readonly isPlain: boolean;

  /** `objects` is given under --shade objects. */
  constructor(
    private readonly simulation: Simulation,
    { states, trail, byAge, byKind }: CellColours,
    private readonly objects?: ObjectShades,
  ) {
    this.colourOfState = Uint8Array.from(states);
    this.byKind = byKind;
    if (trail.length > 0) this.trail = new Trail(trail);
    if (byAge) this.ages = new Ages(byAge);
    this.isPlain = !this.trail && !byAge && !byKind && states.length === 2 && states[1] === 1;
    this.lookBack = Math.max(trail.length, byAge ? byAge.colours.length - 1 : 0);
  }

  /** Forgets the generations that have been seen. Call it before going back to an earlier one. */
  forget(): void {
    this.generation = -Infinity;
  }

  /**
   * Gives the state and the colour of each cell of `boxAt(generation)`. The next call overwrites
   * both. No generation before `earliest` is looked at.
   */
  async colourAt(
    generation: number,
    boxAt: (generation: number) => Box,
    earliest = 0,
  ): Promise<{ states: Raster; colours: Raster }> {
    const firstUnseen = Math.max(this.generation + 1, generation - this.lookBack, earliest);
    for (let each = Math.min(firstUnseen, generation); each <= generation; each++) {
      const box = boxAt(each);
      this.resizeRasters(box);
      (await this.simulation.worldAt(each)).paint(box, this.states);
      if (!this.isPlain) this.colourStates(each, box);
      this.generation = each;
    }
    await this.objects?.colourCells(
      generation,
      boxAt(generation),
      this.byKind!,
      this.colours.bytes,
    );
    return { states: this.states, colours: this.colours };
  }

  private resizeRasters({ width, height }: Box): void {
    if (this.states.width === width && this.states.height === height) return;
    const take = (buffer: Scratch) => ({ width, height, bytes: buffer.take(width * height) });
    this.states = take(this.buffers.states);
    this.colours = this.isPlain ? this.states : take(this.buffers.colours);
  }

  private colourStates(generation: number, box: Box): void {
    const { colourOfState, trail } = this;
    const states = this.states.bytes;
    const colours = this.colours.bytes;
    const passed = generation - this.generation;
    if (trail) trail.colour(passed, box, states, colourOfState, colours);
    else
      for (let cell = 0; cell < states.length; cell++)
        colours[cell] = colourOfState[states[cell]!]!;
    this.ages?.colour(generation, passed, box, states, colours);
  }
}

/** Makes cells fade out after they die. */
class Trail {
  /**
   * For each cell of `box`, one more than the number of generations for which it will still show.
   */
  private timers = new Uint16Array(0);
  private box = NO_BOX;

  /** `fades` has a colour for each generation of the trail. */
  constructor(private readonly fades: number[]) {}

  /**
   * Colours a live cell by its state, and a dead one by how long ago it died. `passed` is the
   * number of generations since the last call.
   */
  colour(
    passed: number,
    box: Box,
    states: Uint8Array,
    colourOfState: Uint8Array,
    colours: Uint8Array,
  ): void {
    this.moveTo(box);
    if (passed > 1) this.timers.fill(0);

    const { timers, fades } = this;
    const elapsed = passed === 0 ? 0 : 1;
    for (let cell = 0; cell < states.length; cell++) {
      if (states[cell] !== 0) {
        colours[cell] = colourOfState[states[cell]!]!;
        timers[cell] = fades.length + 1;
      } else if (timers[cell]! > elapsed) {
        timers[cell]! -= elapsed;
        colours[cell] = fades[fades.length - timers[cell]!]!;
      } else {
        timers[cell] = 0;
        colours[cell] = DEAD;
      }
    }
  }

  /** The trail stays where it is in the world while the view moves on. */
  private moveTo(box: Box): void {
    if (isSameBox(box, this.box)) return;
    const timers = new Uint16Array(areaOf(box));
    copyOverlap(this.timers, this.box, timers, box);
    this.timers = timers;
    this.box = box;
  }
}

/** Colours live cells by their age. A cell whose past was not seen counts as old. */
class Ages {
  /** The age of each cell of `box`, up to the last that has a colour, or 0 if it is not alive. */
  private ages = new Uint8Array(0);
  private box = NO_BOX;

  constructor(private readonly byAge: AgeColours) {}

  /** Colours the cells in state 1. `passed` is the number of generations since the last call. */
  colour(
    generation: number,
    passed: number,
    box: Box,
    states: Uint8Array,
    colours: Uint8Array,
  ): void {
    const { colours: colourOfAge, firstAge } = this.byAge;
    const oldest = colourOfAge.length;
    this.moveTo(box, oldest);
    if (passed > 1) this.ages.fill(oldest);
    if (generation === 0) this.ages.fill(firstAge);

    const { ages } = this;
    const elapsed = passed === 1 ? 1 : 0;
    for (let cell = 0; cell < states.length; cell++) {
      const age = states[cell] === 1 ? Math.min(oldest, ages[cell]! + elapsed) : 0;
      ages[cell] = age;
      if (states[cell] === 1) colours[cell] = colourOfAge[age - 1]!;
    }
  }

  private moveTo(box: Box, oldest: number): void {
    if (isSameBox(box, this.box)) return;
    const ages = new Uint8Array(areaOf(box)).fill(oldest);
    copyOverlap(this.ages, this.box, ages, box);
    this.ages = ages;
    this.box = box;
  }
}
