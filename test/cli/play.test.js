import { describe, expect, test } from "vitest";
import { analyse } from "../../dist/lib/index.js";
import { detectColourDepth, drawHalfBlocks } from "../../src/cli/play/half-blocks.ts";
import { PaletteBuilder } from "../../src/render/colours/palette.ts";
import { hasTerminal, inTerminal, LIFE } from "../support/terminal.js";

const { palette } = new PaletteBuilder({});
const parseTiles = (...rows) => ({
  width: rows[0].length,
  height: rows.length,
  bytes: Uint8Array.from(rows.join(""), (cell) => cell === "O"),
});

test("two rows of cells share a line, and NO_COLOR leaves plain blocks", () => {
  const glider = parseTiles(".O.", "..O", "OOO", "...");
  expect(
    drawHalfBlocks(glider, { width: 3, height: 2 }, palette, detectColourDepth({ NO_COLOR: "1" })),
  ).toEqual([" ▀▄", "▀▀▀"]);
  expect(drawHalfBlocks(glider, { width: 3, height: 2 }, palette, 24)[1]).toBe(
    "\x1b[0;38;2;34;139;34;48;2;255;255;255m▀▀▀",
  );
  expect(drawHalfBlocks(glider, { width: 3, height: 2 }, palette, 8)[1]).toBe(
    "\x1b[0;38;5;28;48;5;231m▀▀▀",
  );
});

test("a board is shrunk or enlarged to the window, and no live cell is lost", () => {
  expect(
    drawHalfBlocks(parseTiles("...O", "....", "....", "O..."), { width: 2, height: 1 }, palette, 1),
  ).toEqual(["▄▀"]);
  expect(drawHalfBlocks(parseTiles("O."), { width: 4, height: 1 }, palette, 1)).toEqual(["██  "]);
});

describe.skipIf(!hasTerminal)("in a terminal", () => {
  const RESTORED = "\x1b[?25h\x1b[?1049l";

  test("a camera is previewed, with the whole world's population", async () => {
    const options = '--shot "at=3,2 width=16" --from 3e9+1 --interval 600';
    const terminal = inTerminal(`exec ${LIFE} play gosper-gun ${options}`);
    await terminal.shows(/█[^]*tick 3000000001  population 500000036/);
    terminal.press("q");
    expect((await terminal.ended).status).toBe(0);
  });

  test("--auto says what it chose, and plays that", async () => {
    const terminal = inTerminal(`exec ${LIFE} play pulsar --auto --plays 1`);
    const { status, screen } = await terminal.ended;
    expect(status).toBe(0);
    expect(screen).toMatch(/oscillator, period 3; chose --seamless[^]*tick 3 /);
    expect(screen).not.toMatch("tick 4 ");
  });

  test("space pauses, the arrows step, and q quits and restores the screen", async () => {
    const terminal = inTerminal(`exec ${LIFE} play glider --interval 600`);
    await terminal.shows(/tick 1 /);
    for (const [key, text] of [
      [" ", /paused/],
      ["\x1b[C", /tick 2 /],
      ["\x1b[C", /tick 3 /],
      ["\x1b[D", /tick 2 /],
    ]) {
      terminal.press(key);
      await terminal.shows(text);
    }
    terminal.press("q");
    expect(await terminal.ended).toEqual({ status: 0, screen: expect.stringContaining(RESTORED) });
  });

  test("Escape quits too, though an arrow key starts with it", async () => {
    const terminal = inTerminal(`exec ${LIFE} play glider --interval 600`);
    await terminal.shows(/tick 1 /);
    terminal.press("\x1bOC\x1b[1;5C");
    await terminal.shows(/tick 3 /);
    terminal.press("\x1b");
    expect(await terminal.ended).toEqual({ status: 0, screen: expect.stringContaining(RESTORED) });
  });

  test("a run that is planned on a worker thread is played with its cells", async () => {
    const soup = "random --grid 2100 --ticks 1 --label {pop}";
    const { population } = await analyse("random", { grid: 2100, limit: 0 });
    await inTerminal(`exec ${LIFE} play ${soup}`).shows(new RegExp(` ${population} `));
  });

  test("Ctrl-C restores the screen too", async () => {
    const terminal = inTerminal(`exec ${LIFE} play glider`);
    await terminal.shows(/tick/);
    terminal.press("\x03");
    expect(await terminal.ended).toEqual({
      status: 130,
      screen: expect.stringContaining(RESTORED),
    });
  });

  test("a GIF is not written to it, and long work shows the time left", async () => {
    expect(await inTerminal(`exec ${LIFE} run glider --out -`).ended).toEqual({
      status: 2,
      screen: expect.stringMatching(/binary data/),
    });
    await inTerminal(
      `exec ${LIFE} run random --grid 600 --edges wrap --ticks 99999 --out /dev/null`,
    ).shows(/rendering [█░]+ \d+%, \d+ (s|min) left/);
  });
});
