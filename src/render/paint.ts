import type { Frame, Scene } from "./film.js";
import { DEAD } from "./palette.js";

/** Draws a whole frame as colour indices, one byte a pixel, over whatever `pixels` held. */
export function paintFrame(
  scene: Scene,
  { tiles, scroll, label }: Frame,
  pixels: Uint8Array,
): Uint8Array {
  const { width, cell, line, board } = scene.layout;
  const { background, lines } = scene.palette;
  pixels.fill(background);
  if (label) pixels.set(label.pixels);

  // One cell longer than the board, for the part that scrolling brings in.
  const emptyRow = new Uint8Array((tiles.width + 1) * cell + 1).fill(DEAD);
  for (let x = 0; line && x < emptyRow.length; x += cell) emptyRow[x] = lines;
  const row = new Uint8Array(emptyRow.length);
  const visible = row.subarray(scroll.x, scroll.x + board.width);

  for (let y = 0, drawnRow = -1; y < board.height; y++) {
    const start = (board.y + y) * width + board.x;
    // The border stays put while the lines inside it scroll.
    if (line && (y === 0 || y === board.height - 1 || (y + scroll.y) % cell === 0)) {
      pixels.fill(lines, start, start + board.width);
      continue;
    }
    const tileRow = Math.floor((y + scroll.y) / cell);
    if (tileRow !== drawnRow) {
      drawnRow = tileRow;
      row.set(emptyRow);
      const colours = tiles.cells.subarray(tileRow * tiles.width, (tileRow + 1) * tiles.width);
      paintTiles(colours, cell, line, row);
      if (line) visible[0] = visible[board.width - 1] = lines;
    }
    pixels.set(visible, start);
  }
  return pixels;
}

function paintTiles(colours: Uint8Array, cell: number, line: number, row: Uint8Array): void {
  for (let column = 0; column < colours.length; column++) {
    const colour = colours[column]!;
    if (colour === DEAD) continue;
    for (let x = column * cell + line; x < (column + 1) * cell; x++) row[x] = colour;
  }
}
