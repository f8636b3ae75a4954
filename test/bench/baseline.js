// The plain way to do the job, as a yardstick: a byte a cell, and every frame drawn and encoded
// whole. Usage: node baseline.js START.csv SIDE CELL MARGIN TICKS OUT
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const [start, ...rest] = process.argv.slice(2);
const out = rest.pop();
const [side, cell, margin, ticks] = rest.map(Number);
const line = cell >= 4 ? 1 : 0;
const size = side * cell + line + 2 * margin;
const palette = [
  [255, 255, 255],
  [34, 139, 34],
  [233, 233, 233],
];

const stride = side + 2;
let cells = new Uint8Array(stride * stride);
for (const row of readFileSync(start, "utf8").trim().split("\n").slice(1)) {
  const [, r, c] = row.split(",").map(Number);
  cells[(side + 1 - r) * stride + c] = 1;
}

function step() {
  const next = new Uint8Array(cells.length);
  for (let y = 1; y <= side; y++) {
    for (let at = y * stride + 1; at <= y * stride + side; at++) {
      const above = cells[at - stride - 1] + cells[at - stride] + cells[at - stride + 1];
      const below = cells[at + stride - 1] + cells[at + stride] + cells[at + stride + 1];
      const around = above + below + cells[at - 1] + cells[at + 1];
      next[at] = around === 3 || (around === 2 && cells[at]) ? 1 : 0;
    }
  }
  cells = next;
}

const board = new Uint8Array(size * size);
for (let along = 0; line && along <= side * cell; along++) {
  for (let across = 0; across <= side * cell; across += cell) {
    board[(margin + along) * size + margin + across] = 2;
    board[(margin + across) * size + margin + along] = 2;
  }
}

function draw() {
  const pixels = board.slice();
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      if (!cells[(y + 1) * stride + x + 1]) continue;
      for (let row = line; row < cell; row++) {
        const left = (margin + y * cell + row) * size + margin + x * cell;
        for (let column = line; column < cell; column++) pixels[left + column] = 1;
      }
    }
  }
  return pixels;
}

if (out.endsWith("/")) {
  const { PNG } = await import("pngjs");
  mkdirSync(out, { recursive: true });
  for (let tick = 1; tick <= ticks; tick++, step()) {
    const png = new PNG({ width: size, height: size });
    const pixels = draw();
    for (let at = 0; at < pixels.length; at++) {
      for (let channel = 0; channel < 3; channel++)
        png.data[4 * at + channel] = palette[pixels[at]][channel];
      png.data[4 * at + 3] = 255;
    }
    writeFileSync(`${out}${tick}.png`, PNG.sync.write(png));
  }
} else {
  const gif = (await import("gifenc")).default.GIFEncoder();
  for (let tick = 1; tick <= ticks; tick++, step()) {
    gif.writeFrame(draw(), size, size, {
      palette: tick === 1 ? palette : undefined,
      delay: 100,
      colorDepth: 2,
    });
  }
  gif.finish();
  writeFileSync(out, gif.bytes());
}
