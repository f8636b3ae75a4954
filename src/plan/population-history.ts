// A first run, to count the whole world's live cells for a chart.
import { Steps } from "./camera/steps.js";
import type { PlanContext } from "./model/context.js";
import type { PopulationHistory, SimulationInput } from "./model/plan.js";
import { frameCount, generationAt, lastGenerationOf, type Span } from "./model/span.js";
import { Simulation } from "./simulation/simulation.js";

/** Each generation of a run up to about this long is counted. A longer one is sampled as often. */
const COUNTS = 1000;

/** A still shows none of the span's shots but the last generation. */
export async function recordPopulationHistory(
  { pattern, topology, span }: SimulationInput,
  isStill: boolean,
  context: PlanContext,
): Promise<PopulationHistory> {
  const simulation = new Simulation({ pattern, topology, span }, context, "framing");
  const populations = new Map<number, number>();
  for (const generation of countedIn(span, isStill))
    populations.set(generation, (await simulation.worldAt(generation)).population());
  return { first: span.first, last: lastGenerationOf(span), populations };
}

/** Every generation that is shown, and more between those that lie far apart. */
function* countedIn(span: Span, isStill: boolean): Generator<number> {
  const shown = Array.from({ length: isStill ? 0 : frameCount(span) }, (_, shot) =>
    generationAt(span, shot),
  );
  const step = span.length / COUNTS;
  let from = span.first;
  yield from;
  for (const to of [...shown, lastGenerationOf(span)]) {
    // With lively steps, an oscillator's curve is not a flat line.
    const places = to - from > 2 * step ? new Steps(undefined).even(to - from, step, 1, 0) : [];
    for (const place of places) yield from + place;
    yield (from = to);
  }
}
