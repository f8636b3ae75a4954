// Decoders that share no code with the encoders.
import { GifReader } from "omggif";
import { PNG } from "pngjs";

export const CLEAR = "clear";
export const [GREEN, WHITE] = ["#228b22", "#ffffff"];

export function toPicture(width, height, data) {
  const at = (x, y) => {
    const start = 4 * (y * width + x);
    return data[start + 3] === 0 ? CLEAR : `#${data.toString("hex", start, start + 3)}`;
  };
  const coloursIn = (left = 0, top = 0, right = width, bottom = height) => {
    const colours = new Set();
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) colours.add(at(x, y));
    return colours;
  };
  return { width, height, data, at, coloursIn, equals: (other) => data.equals(other.data) };
}

/** omggif ignores disposal, so the frames are composited here as a browser does it. */
export function decodeGif(bytes) {
  const reader = new GifReader(bytes);
  const { width, height } = reader;
  const canvas = Buffer.alloc(4 * width * height);
  const infos = Array.from({ length: reader.numFrames() }, (_, index) => reader.frameInfo(index));
  const frames = infos.map((info, index) => {
    reader.decodeAndBlitFrameRGBA(index, canvas);
    const frame = toPicture(width, height, Buffer.from(canvas));
    for (let y = info.y; info.disposal === 2 && y < info.y + info.height; y++) {
      canvas.fill(0, 4 * (y * width + info.x), 4 * (y * width + info.x + info.width));
    }
    return frame;
  });
  return {
    width,
    height,
    frames,
    infos,
    delays: infos.map(({ delay }) => delay),
    loops: reader.loopCount(),
  };
}

export function decodePng(bytes) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  return toPicture(width, height, data);
}

/** The "r,c" of each tile whose middle has the colour, in the tidy table's order. */
export function cellsIn(frame, { rows, columns = rows, cell, margin = 0, colour = GREEN }) {
  const cells = [];
  for (let r = 1; r <= rows; r++) {
    for (let c = 1; c <= columns; c++) {
      const middle = margin + (cell >> 1);
      if (frame.at(middle + (c - 1) * cell, middle + (rows - r) * cell) === colour)
        cells.push(`${r},${c}`);
    }
  }
  return cells;
}

/**
 * Of a picture on white: how dark it is in all, in pixels of GREEN, and where the middle of that
 * is.
 */
export function inkOf({ width, height, data }, left = 0, right = width) {
  let [amount, x, y] = [0, 0, 0];
  for (let row = 0; row < height; row++) {
    for (let column = left; column < right; column++) {
      const ink = (255 - data[4 * (row * width + column)]) / (255 - 0x22);
      amount += ink;
      x += ink * (column + 0.5);
      y += ink * (row + 0.5);
    }
  }
  return { amount, x: x / amount, y: y / amount };
}

/** Of pictures on white: the box of all their green pixels, however pale. */
export function inkedBoxOf(frames) {
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (const { width, data } of frames) {
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 1] - data[at] < 10) continue;
      const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
    }
  }
  return right < 0
    ? undefined
    : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** The red, green, blue and alpha of a pixel. */
export const rgbaAt = ({ width, data }, x, y) => [
  ...data.subarray(4 * (y * width + x)).subarray(0, 4),
];

/** How far apart two pictures are, as the mean difference of their bytes. */
export const distanceBetween = (a, b) =>
  a.data.reduce((sum, byte, at) => sum + Math.abs(byte - b.data[at]), 0) / a.data.length;
