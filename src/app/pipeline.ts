// pattern -> plan -> ticks -> frames -> bytes. Every stage is lazy, and none touches a file.
import { LifeError } from "../core/errors.js";
import { areaOf } from "../core/geometry.js";
import { byteSize } from "../core/text.js";
import { type Encoded, type FormatName, OUTPUTS } from "../encode/outputs.js";
import type { Pattern } from "../formats/reader/reader.js";
import type { Settings } from "./options/settings.js";
import { frameCount } from "../plan/plan.js";
import { type Context, planRun } from "../plan/planner.js";
import { ticksOf } from "../plan/simulation.js";
import { checkPictureOptions } from "../render/layout.js";

export interface Rendering extends Encoded {
  frames: number;
  /** Counts up as the chunks are taken. */
  bytes: number;
}

export async function startRendering(
  pattern: Pattern,
  name: FormatName,
  settings: Settings,
  context: Context,
): Promise<Rendering> {
  const format = OUTPUTS[name];
  if (format.isPicture) checkPictureOptions(settings);
  const plan = await planRun(pattern, settings, format.isStill, context);
  const ticks = ticksOf(plan, format.isPicture ? (settings.trail ?? 0) : 0, context);
  const encoded = await format.encode(plan, ticks, settings, context.warn);
  context.pacer.weigh(Math.max(areaOf(plan.board), encoded.size ? areaOf(encoded.size) : 0));
  const rendering = { ...encoded, chunks: measured(), frames: frameCount(plan.span), bytes: 0 };

  async function* measured(): AsyncGenerator<Uint8Array> {
    const { maxBytes = Infinity } = settings;
    for await (const chunk of encoded.chunks) {
      rendering.bytes += chunk.length;
      if (rendering.bytes > maxBytes) {
        const problem = `the output is larger than --max-bytes allows (${byteSize(maxBytes)})`;
        throw new LifeError("limit", problem, `To shrink it, try ${format.shrink}.`);
      }
      yield chunk;
      // Between frames the ticks rest. This is for the many chunks of one large table or RLE.
      if (!format.isPicture && context.pacer.due) await context.pacer.rest();
    }
  }
  return rendering;
}
