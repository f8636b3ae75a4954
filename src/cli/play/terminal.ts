// The screen and the keyboard of `life play`.
import { openSync } from "node:fs";
import { createInterface, emitKeypressEvents, type Key as Keypress } from "node:readline";
import { ReadStream } from "node:tty";
import type { Size } from "../../core/geometry.js";
import { beforeStopping } from "../process/exit.js";
import { printData } from "../process/print.js";

/** What a key asks for. A change in the size of the window is queued like a key. */
export type Key = "pause" | "forward" | "back" | "quit" | "interrupt" | "resize";

/** The keys are listed by readline's names for them. */
const KEYS: Record<string, Key | undefined> = {
  space: "pause",
  right: "forward",
  up: "forward",
  left: "back",
  down: "back",
  q: "quit",
  escape: "quit",
};
/** An arrow key's sequence starts with Escape, so a lone Escape is known only after a wait. */
const ESCAPE_WAIT_MS = 20;
/** The longest delay that setTimeout takes. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const CTRL_C = "\x03";

/** Switches to the alternate screen, hides the cursor, and turns line wrapping off. */
const ENTER_FULL_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l";
/** Resets the colours, and undoes all three. */
const LEAVE_FULL_SCREEN = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/** Takes over the whole window, until `restore` is called or the process ends in any way. */
export class Terminal {
  private readonly keyboard = openKeyboard();
  private readonly pendingKeys: Key[] = [];
  /** Ends the wait in `nextKey`. */
  private wake: (() => void) | undefined;
  private shownLines: string[] = [];
  private isRestored = false;

  /** `onQuit` is called at once, even if nothing is waiting in `nextKey`. */
  constructor(onQuit: (key: Key) => void) {
    beforeStopping(() => this.restore());
    process.once("exit", () => this.restore());
    printData(ENTER_FULL_SCREEN);
    const press = (key: Key) => {
      if (key === "quit" || key === "interrupt") onQuit(key);
      this.pendingKeys.push(key);
      this.wake?.();
    };
    if (this.keyboard) listenForKeys(this.keyboard, press);
    process.stdout.on("resize", () => {
      this.shownLines = [];
      press("resize");
    });
  }

  /**
   * Overwrites the lines that have changed. It uses one write and clears nothing first, so the
   * screen does not flicker.
   */
  show(lines: string[]): void {
    const changed = lines.map((line, row) =>
      line === this.shownLines[row] ? "" : `\x1b[${row + 1};1H${line}\x1b[0m`,
    );
    this.shownLines = lines;
    if (!this.isRestored) printData(changed.join(""));
  }

  /** Waits for the next key, and gives undefined if none comes in time. */
  async nextKey(milliseconds: number): Promise<Key | undefined> {
    if (this.pendingKeys.length === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((wake) => {
        this.wake = wake;
        timer = setTimeout(wake, Math.min(Math.max(0, milliseconds), MAX_TIMEOUT_MS));
      });
      clearTimeout(timer);
    }
    return this.pendingKeys.shift();
  }

  restore(): void {
    if (this.isRestored) return;
    this.isRestored = true;
    this.keyboard?.setRawMode(false).destroy();
    printData(LEAVE_FULL_SCREEN);
  }
}

/** If standard input is a pipe, which may carry the pattern, the keys come from /dev/tty. */
function openKeyboard(): ReadStream | undefined {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync("/dev/tty", "r"));
  } catch {
    return undefined;
  }
}

function listenForKeys(input: ReadStream, press: (key: Key) => void): void {
  emitKeypressEvents(input, createInterface({ input, escapeCodeTimeout: ESCAPE_WAIT_MS }));
  input.setRawMode(true).on("keypress", (_, { name = "", sequence }: Keypress) => {
    const key = sequence === CTRL_C ? "interrupt" : KEYS[name];
    if (key) press(key);
  });
}

/** Gives the window's size in characters, without the last row, which is the status line. */
export function windowSize(): Size {
  const { columns, rows } = process.stdout;
  return { width: columns || 80, height: Math.max(1, (rows || 24) - 1) };
}
