// The playback loop of `life play`: shows each frame when it is due, and obeys the keys.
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

/**
 * When a frame is late, the next is shown sooner to make up for it. If it is later than this, the
 * time is given up, so that playback does not race after a slow frame.
 */
const MAX_CATCH_UP_MS = 100;

/** A character is one dot wide and two dots high. */
export function windowSizeInDots(): Size {
  const { width, height } = windowSize();
  return { width, height: 2 * height };
}

/**
 * Plays a run in a loop, as its GIF would, until the user quits or its --plays are over. Returns
 * the warnings, which could not be shown while the screen was in use.
 */
export async function play(
  plan: SerialisedPlan,
  settings: Settings,
  dots: Size,
): Promise<string[]> {
  const warnings = new Set<string>();
  // Computing the next frame can take a long time, so quitting aborts it.
  const quit = new AbortController();
  const preview = new Preview(deserialisePlan(plan), settings, dots, {
    ...NODE,
    scheduler: new Scheduler(NODE.system, { signal: quit.signal }),
    warn: (message) => warnings.add(message),
  });
  // A terminal in raw mode sends no SIGINT for Ctrl-C, so it is sent from here.
  const terminal = new Terminal((key) => (key === "interrupt" ? void interrupt(0) : quit.abort()));
  try {
    await showFrames(preview, terminal);
  } catch (error) {
    if (error !== quit.signal.reason) throw error;
  } finally {
    terminal.restore();
  }
  return [...warnings];
}

async function showFrames(preview: Preview, terminal: Terminal): Promise<void> {
  const { frameCount, plays } = preview;
  let playsLeft = plays === "forever" ? Infinity : plays;
  let index = 0;
  let shownAt = Date.now();
  let isPaused = false;
  let frame = await preview.renderFrame(index);
  for (;;) {
    terminal.show(drawScreen(frame, preview, isPaused));
    const nextDueAt = shownAt + 1000 * frame.seconds;
    const key = await terminal.nextKey(isPaused ? Infinity : nextDueAt - Date.now());
    if (key === "quit" || key === "interrupt") return;
    if (key === "pause") {
      isPaused = !isPaused;
      shownAt = Date.now();
    }
    if (key === "pause" || key === "resize") continue;
    // What is left is an arrow key, which steps and pauses, or no key, if the frame's time is up.
    if (key) isPaused = true;
    else if (index === frameCount - 1) playsLeft--;
    if (playsLeft === 0) return;
    index = modulo(index + (key === "back" ? -1 : 1), frameCount);
    frame = await preview.renderFrame(index);
    // The frame counts as shown when it was due, so the time to draw it does not slow playback.
    shownAt =
      Date.now() - nextDueAt < MAX_CATCH_UP_MS ? Math.min(nextDueAt, Date.now()) : Date.now();
  }
}

/** Gives the lines of the picture, then a status line with the label and, if they fit, the keys. */
function drawScreen(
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
