import type { Settings } from "../../app/options/settings.js";
import { Preview, type PreviewFrame } from "../../app/preview.js";
import { modulo } from "../../core/arithmetic.js";
import type { Size } from "../../core/geometry.js";
import { Scheduler } from "../../core/scheduler.js";
import { NODE } from "../../io/platform.js";
import { deserialisePlan, type SerialisedPlan } from "../../jobs/serialise-plan.js";
import { interrupt } from "../process/exit.js";
import { detectColourDepth, drawHalfBlocks } from "./half-blocks.js";
import { Terminal, windowSize } from "./terminal.js";

/** A frame that is later than this does not make the next ones hurry. */
const MAX_CATCH_UP_MS = 100;

/** A character is two dots high. */
export function windowDots(): Size {
  const { width, height } = windowSize();
  return { width, height: 2 * height };
}

/**
 * Plays a run round and round, as its GIF would, until the user quits. Returns the warnings, which
 * could not be shown while the screen was in use.
 */
export async function play(
  plan: SerialisedPlan,
  settings: Settings,
  dots: Size,
): Promise<string[]> {
  const warnings = new Set<string>();
  // The next frame can be a long way off, so quitting aborts the run to it.
  const quit = new AbortController();
  const preview = new Preview(deserialisePlan(plan), settings, dots, {
    ...NODE,
    scheduler: new Scheduler(NODE.system, { signal: quit.signal }),
    warn: (message) => warnings.add(message),
  });
  // A terminal whose keys are being read sends no SIGINT for Ctrl-C, so it is sent from here.
  const terminal = new Terminal((key) => (key === "interrupt" ? void interrupt(0) : quit.abort()));
  try {
    await loop(preview, terminal);
  } catch (error) {
    if (error !== quit.signal.reason) throw error;
  } finally {
    terminal.restore();
  }
  return [...warnings];
}

async function loop(preview: Preview, terminal: Terminal): Promise<void> {
  const { frameCount: count, plays } = preview;
  let playsLeft = plays === "forever" ? Infinity : plays;
  let [index, shownAt, isPaused] = [0, Date.now(), false];
  let frame = await preview.renderFrame(index);
  for (;;) {
    terminal.show(linesOf(frame, preview, isPaused));
    const due = shownAt + 1000 * frame.seconds;
    const key = await terminal.nextKey(isPaused ? Infinity : due - Date.now());
    if (key === "quit" || key === "interrupt") return;
    if (key === "pause") [isPaused, shownAt] = [!isPaused, Date.now()];
    if (key === "pause" || key === "resize") continue;
    if (key) isPaused = true;
    else if (index === count - 1 && --playsLeft === 0) return;
    index = modulo(index + (key === "back" ? -1 : 1), count);
    frame = await preview.renderFrame(index);
    // Counted from when the frame was due, so that the time to draw it does not slow the rate.
    shownAt = Date.now() - due < MAX_CATCH_UP_MS ? Math.min(due, Date.now()) : Date.now();
  }
}

function linesOf(
  { tiles, label }: PreviewFrame,
  { palette, isShaded }: Preview,
  isPaused: boolean,
): string[] {
  const window = windowSize();
  const columns = window.width;
  const keys = `${isPaused ? "paused: space plays" : "space pauses"}, arrows step, q quits`;
  const gap = columns - label.length - keys.length - 3;
  const status =
    gap > 1 ? ` ${label}${" ".repeat(gap)}${keys}` : ` ${isPaused ? "paused  " : ""}${label}`;
  const picture = drawHalfBlocks(tiles, window, palette, detectColourDepth(process.env), isShaded);
  return [...picture, `${status.slice(0, columns - 1)}\x1b[K`];
}
