// A hold, or a slow frame, is one picture, in which no note could come or go and nothing could
// fade. Where something should, the frame is repeated at a higher rate. The film lasts as long.
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Note } from "../model/note.js";
import { filmSecondsOf, type Plan, type Timing } from "../model/plan.js";
import { checkFrameCount, frameCount, generationAt } from "../model/span.js";

/**
 * A film with a dissolve has at least this frame rate, unless it is smooth and was given a lower.
 */
const MIN_DISSOLVE_FPS = 10;

export function splitHoldsForNotes(plan: Plan, notes: Note[]): Plan {
  const { holdFirst, hold } = plan.timing;
  const count = frameCount(plan.span);
  const end = filmSecondsOf(plan.timing, count);
  const changes = notes.flatMap(({ time = [] }) => time);
  const framesIn = (from: number, to: number) =>
    changes.some((seconds) => seconds > from && seconds < to) ? countFrames(plan, to - from) : 0;
  const [before, after] = [framesIn(0, holdFirst), framesIn(end - hold, end)];
  if (before + after === 0 || count + before + after > LIMITS.frames) return plan;
  return splitHolds(plan, before, after);
}

/** A dissolve takes the last `seconds` of the film, any hold included. */
export function planDissolve(given: Plan, seconds: number): Plan {
  const { timing, span } = given;
  const filmSeconds = filmSecondsOf(timing, frameCount(span));
  if (seconds > filmSeconds + 1e-9) {
    const problem = `--dissolve ${seconds} is longer than the film, which lasts ${Number(filmSeconds.toFixed(2))} s`;
    throw new LifeError("usage", problem, "Use a shorter one, or more --ticks or a --duration.");
  }
  const repeats = span.smooth ? 1 : Math.ceil(MIN_DISSOLVE_FPS * timing.secondsPerFrame - 1e-9);
  const secondsPerFrame = timing.secondsPerFrame / repeats;
  const count = frameCount(span) * repeats;
  const after = Math.round(timing.hold / secondsPerFrame);
  checkFrameCount(count + after, "Use fewer --ticks or a shorter --hold, or leave out --dissolve.");
  const frames = Array.from({ length: count }, (_, at) => Math.floor(at / repeats));
  const plan = splitHolds(pickFrames(given, frames, { secondsPerFrame }), 0, after);
  const dissolveFrames = Math.min(count + after - 1, Math.round(seconds / secondsPerFrame));
  // What is left of the hold is under half a frame, and would be a hitch where the film loops.
  return { ...plan, timing: { ...plan.timing, hold: 0 }, dissolveFrames };
}

function countFrames({ timing }: Plan, seconds: number): number {
  return Math.floor(seconds / timing.secondsPerFrame + 1e-9);
}

/** Repeats the first frame and the last, and takes the time for that from their holds. */
function splitHolds(plan: Plan, before: number, after: number): Plan {
  const { secondsPerFrame, holdFirst, hold } = plan.timing;
  const count = frameCount(plan.span);
  const frames = Array.from({ length: before + count + after }, (_, at) =>
    Math.max(0, Math.min(count - 1, at - before)),
  );
  return pickFrames(plan, frames, {
    holdFirst: Math.max(0, holdFirst - before * secondsPerFrame),
    hold: Math.max(0, hold - after * secondsPerFrame),
  });
}

/** Makes a plan whose frames are these frames of another. */
function pickFrames(plan: Plan, frames: number[], timing: Partial<Timing>): Plan {
  const { span, camera } = plan;
  const { smooth } = span;
  const isMoving = camera.kind === "free" && camera.views.length > 1;
  return {
    ...plan,
    span: {
      ...span,
      shown: frames.map((frame) => generationAt(span, frame)),
      smooth: smooth && { ...smooth, offsets: frames.map((frame) => smooth.offsets[frame]!) },
    },
    camera: isMoving ? { ...camera, views: frames.map((frame) => camera.views[frame]!) } : camera,
    timing: { ...plan.timing, ...timing },
  };
}
