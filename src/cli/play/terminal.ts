import { openSync } from "node:fs";
import { createInterface, emitKeypressEvents, type Key as Keypress } from "node:readline";
import { ReadStream } from "node:tty";
import type { Size } from "../../core/geometry.js";
import { beforeStopping } from "../process/exit.js";
import { printData } from "../process/print.js";

export type Key = "pause" | "forward" | "back" | "quit" | "interrupt" | "resize";

/** By readline's names. */
const KEYS: Record<string, Key | undefined> = {
  space: "pause",
  right: "forward",
  up: "forward",
  left: "back",
  down: "back",
  q: "quit",
  escape: "quit",
};
/** How long an Escape may yet turn out to be the start of an arrow key. */
const ESCAPE_WAIT_MS = 20;

/** The alternate screen, no cursor and no wrapping; and the way back. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/** Takes over the whole window, until `restore` is called or the process ends in any way. */
export class Terminal {
  private readonly keyboard = openKeyboard();
  private readonly keys: Key[] = [];
  private wake: (() => void) | undefined;
  private shown: string[] = [];
  private isRestored = false;

  constructor(onQuit: (key: Key) => void) {
    beforeStopping(() => this.restore());
    process.once("exit", () => this.restore());
    printData(ENTER);
    const press = (key: Key) => {
      if (key === "quit" || key === "interrupt") onQuit(key);
      this.keys.push(key);
      this.wake?.();
    };
    if (this.keyboard) onKeys(this.keyboard, press);
    process.stdout.on("resize", () => {
      this.shown = [];
      press("resize");
    });
  }

  /**
   * Overwrites the lines that differ in one write and clears nothing first, so nothing flickers.
   */
  show(lines: string[]): void {
    const changed = lines.map((line, row) =>
      line === this.shown[row] ? "" : `\x1b[${row + 1};1H${line}\x1b[0m`,
    );
    this.shown = lines;
    if (!this.isRestored) printData(changed.join(""));
  }

  /** The next key, or undefined if none comes in time. */
  async nextKey(milliseconds: number): Promise<Key | undefined> {
    if (this.keys.length === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((wake) => {
        this.wake = wake;
        timer = setTimeout(wake, Math.min(Math.max(0, milliseconds), 2 ** 31 - 1));
      });
      clearTimeout(timer);
    }
    return this.keys.shift();
  }

  restore(): void {
    if (this.isRestored) return;
    this.isRestored = true;
    this.keyboard?.setRawMode(false).destroy();
    printData(LEAVE);
  }
}

/** When the pattern came down standard input, the keys come from the terminal itself. */
function openKeyboard(): ReadStream | undefined {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync("/dev/tty", "r"));
  } catch {
    return undefined;
  }
}

function onKeys(input: ReadStream, press: (key: Key) => void): void {
  emitKeypressEvents(input, createInterface({ input, escapeCodeTimeout: ESCAPE_WAIT_MS }));
  input.setRawMode(true).on("keypress", (_, { name = "", sequence }: Keypress) => {
    const key = sequence === "\x03" ? "interrupt" : KEYS[name];
    if (key) press(key);
  });
}

/** In characters, without the last row, which is for the label. */
export function windowSize(): Size {
  const { columns, rows } = process.stdout;
  return { width: columns || 80, height: Math.max(1, (rows || 24) - 1) };
}
