// Runs the pattern once before it is filmed, to count the whole world's live cells for a chart.
import type { PlanContext } from "./model/context.js";
import type { PopulationHistory, SimulationInput } from "./model/plan.js";
import { frameCount, generationAt, lastGenerationOf, type Span } from "./model/span.js";
import { Simulation } from "./simulation/simulation.js";
import { StepChooser } from "./time/steps.js";

/**
 * Every shown generation is counted. Where they are far apart, more are added, to about this many.
 */
const TARGET_SAMPLES = 1000;

/** `isStill` means that the output is a single picture, which shows only the last generation. */
export async function recordPopulationHistory(
  { pattern, topology, span }: SimulationInput,
  isStill: boolean,
  context: PlanContext,
): Promise<PopulationHistory> {
  const simulation = new Simulation({ pattern, topology, span }, context, "framing");
  const populations = new Map<number, number>();
  for (const generation of listSampleGenerations(span, isStill))
    populations.set(generation, (await simulation.worldAt(generation)).population());
  return { first: span.first, last: lastGenerationOf(span), populations };
}

/**
 * Lists every generation that is shown, and more between any two that lie far apart. Some come
 * twice.
 */
function* listSampleGenerations(span: Span, isStill: boolean): Generator<number> {
  const shown = Array.from({ length: isStill ? 0 : frameCount(span) }, (_, frame) =>
    generationAt(span, frame),
  );
  const step = span.length / TARGET_SAMPLES;
  let from = span.first;
  yield from;
  for (const to of [...shown, lastGenerationOf(span)]) {
    if (to - from > 2 * step) {
      // These steps avoid common periods, so that an oscillator's curve is not a flat line.
      const offsets = new StepChooser().stepEvenly(to - from, step);
      for (const offset of offsets) yield from + offset;
    }
    yield to;
    from = to;
  }
}
