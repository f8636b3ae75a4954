import { modulo } from "../../core/arithmetic.js";
import { Pacer } from "../../core/pacer.js";
import { secondsAFrame } from "../../app/options/playback.js";
import type { Settings } from "../../app/options/settings.js";
import { frameCount, type Plan } from "../../plan/plan.js";
import { slotWarnings } from "../../render/label-text.js";
import { type Palette, paletteOf } from "../../render/palette.js";
import { fadeSteps } from "../../render/shading.js";
import { interrupt } from "../process/exit.js";
import { colourDepth, halfBlockLines } from "./half-blocks.js";
import { type Picture, Reel } from "../../app/preview.js";
import { Terminal } from "./terminal.js";

/** Plays a run round and round, as its GIF would, until it is told to quit. */
export class Player {
  private readonly palette: Palette;
  private isPaused = false;

  constructor(
    private readonly plan: Plan,
    private readonly settings: Settings,
  ) {
    const steps = fadeSteps(plan.pattern.rule.states, settings.trail ?? 0);
    this.palette = paletteOf(settings, { cell: 1, hasLabel: false, fadeSteps: steps });
  }

  /** Returns the warnings, which could not be shown while the screen was in use. */
  async play(): Promise<string[]> {
    const warnings = new Set(slotWarnings(this.settings));
    // Quitting must also get through while a long way is being run to the next frame.
    const quit = new AbortController();
    // While keys are read, the terminal sends no SIGINT for Ctrl-C, so that falls to us.
    const terminal = new Terminal((key) =>
      key === "interrupt" ? void interrupt(0) : quit.abort(),
    );
    const context = {
      pacer: new Pacer({ signal: quit.signal }),
      warn: (message: string) => warnings.add(message),
    };
    try {
      await this.loop(new Reel(this.plan, this.settings, this.palette, context), terminal);
    } catch (error) {
      if (error !== quit.signal.reason) throw error;
    } finally {
      terminal.restore();
    }
    return [...warnings];
  }

  private async loop(reel: Reel, terminal: Terminal): Promise<void> {
    const { hold = 0, plays } = this.settings;
    const count = frameCount(this.plan.span);
    let playsLeft = typeof plays === "number" ? plays : Infinity;
    let [index, shownAt] = [0, Date.now()];
    let picture = await reel.frame(index);
    for (;;) {
      this.draw(picture, terminal);
      const isLast = index === count - 1;
      const due = shownAt + 1000 * (secondsAFrame(this.settings) + (isLast ? hold : 0));
      const key = await terminal.nextKey(this.isPaused ? Infinity : due - Date.now());
      if (key === "quit" || key === "interrupt") return;
      if (key === "pause") [this.isPaused, shownAt] = [!this.isPaused, Date.now()];
      if (key === "pause" || key === "resize") continue;
      if (key) this.isPaused = true;
      else if (isLast && --playsLeft === 0) return;
      index = modulo(index + (key === "back" ? -1 : 1), count);
      picture = await reel.frame(index);
      // Counted from when the frame was due, so that the rate holds, unless it has fallen behind.
      shownAt = Date.now() - due < 100 ? Math.min(due, Date.now()) : Date.now();
    }
  }

  private draw({ tiles, caption }: Picture, terminal: Terminal): void {
    const { columns, rows } = terminal.size;
    const window = { width: columns, height: Math.max(1, rows - 1) };
    const keys = `${this.isPaused ? "paused: space plays" : "space pauses"}, arrows step, q quits`;
    const gap = columns - caption.length - keys.length - 3;
    const status =
      gap > 1
        ? ` ${caption}${" ".repeat(gap)}${keys}`
        : ` ${this.isPaused ? "paused  " : ""}${caption}`;
    const board = halfBlockLines(tiles, window, this.palette, colourDepth(process.env));
    terminal.show([...board, `${status.slice(0, columns - 1)}\x1b[K`]);
  }
}
