// Adds cells to the canvas, a row of them at a time, for render/true-colour/cell-painter.ts. This
// is AssemblyScript: see .build/wasm.js. Every length is in pixels, and (x, y) is a cell's middle.
import { BRIGHTNESSES, GRADIENT, GRADIENT_STEPS, HUES, WEIGHTS } from "./canvas-layout";
import { addressOf, markDrawn } from "./canvas-pixels";
import { litCodes, litCounts } from "./coverage";

/** The addresses of a float for each column and each row of the cell that is being drawn. */
let columnWeights = 0;
let rowWeights = 0;

let clipLeft = 0;
let clipTop = 0;
let clipRight = 0;
let clipBottom = 0;

let step: f64 = 0;
let halfWidth: f64 = 0;
let halfHeight: f64 = 0;
let softness: f32 = 0;
let outlineShare: f32 = 0;
let radius: f32 = 0;
let isRound = false;

export function setScratch(columnsAt: i32, rowsAt: i32): void {
  columnWeights = columnsAt;
  rowWeights = rowsAt;
}

export function setClip(left: i32, top: i32, right: i32, bottom: i32): void {
  clipLeft = left;
  clipTop = top;
  clipRight = right;
  clipBottom = bottom;
}

/**
 * A cell is drawn as a box, as a circle or a hexagon of the radius `outline`, or as a mix of the
 * two. `blur` goes from 0, for edges that fade over one pixel, to 1, for three.
 */
export function setShape(
  across: f64,
  width: f64,
  height: f64,
  blur: f32,
  share: f32,
  outline: f32,
  isCircle: bool,
): void {
  step = across;
  halfWidth = width / 2;
  halfHeight = height / 2;
  softness = blur;
  outlineShare = share;
  radius = outline;
  isRound = isCircle;
}

/**
 * `codes` has a row for each generation that is blended, `rowBytes` apart. A cell that is there in
 * only a few of them is up to 1 + `lift` times as bright as its share.
 */
export function drawCodes(
  codes: i32,
  rowBytes: i32,
  generations: i32,
  isTransition: bool,
  lift: f32,
  columns: i32,
  x: f64,
  y: f64,
): void {
  for (let group = 0; group < columns; group += 16) {
    let lit = 0;
    for (let part = 0; part < generations; part++) lit |= litCodes(codes + part * rowBytes + group);
    for (lit &= (1 << min(columns - group, 16)) - 1; lit !== 0; lit &= lit - 1) {
      const column = group + ctz(lit);
      const cell = codes + column;
      let blended = generations;
      if (isTransition) {
        const next = colourOfCode(load<u8>(cell + rowBytes));
        if (f32x4.extract_lane(next, 3) > f32x4.extract_lane(colourOfCode(load<u8>(cell)), 3)) {
          // Its area grows as the weight does, so the picture stays as bright while others fade.
          drawCell(x + step * column, y, sqrt(load<f32>(WEIGHTS, 4)), next);
          blended = 1;
        }
      }
      let hues = f32x4.splat(0);
      let brightness: f32 = 0;
      let share: f32 = 0;
      for (let part = 0; part < blended; part++) {
        const code = i32(load<u8>(cell + part * rowBytes));
        const weight = load<f32>(4 * part, WEIGHTS);
        hues = f32x4.add(hues, f32x4.mul(v128.load(16 * code, HUES), f32x4.splat(weight)));
        brightness += weight * load<f32>(4 * code, BRIGHTNESSES);
        share += select<f32>(weight, 0, code);
      }
      const gain: f32 = (1 + lift) / (1 + share * lift);
      const colour = f32x4.add(
        f32x4.mul(hues, f32x4.splat(gain)),
        inline.always(gradientAt(gain * brightness)),
      );
      if (v128.any_true(colour)) drawCell(x + step * column, y, 1, colour);
    }
  }
}

/** `counts` are 64-bit floats, and `codes` has the code of each square's colour. */
export function drawCounts(
  counts: i32,
  codes: i32,
  cellsPerSquare: f64,
  columns: i32,
  x: f64,
  y: f64,
): void {
  for (let group = 0; group < columns; group += 16) {
    let lit = inline.always(litCounts(counts + 8 * group));
    for (lit &= (1 << min(columns - group, 16)) - 1; lit !== 0; lit &= lit - 1) {
      const column = group + ctz(lit);
      const density = f32x4.splat(f32(load<f64>(counts + 8 * column) / cellsPerSquare));
      drawCell(x + step * column, y, 1, f32x4.mul(colourOfCode(load<u8>(codes + column)), density));
    }
  }
}

export function gradientAt(brightness: f32): v128 {
  const place = min<f32>(brightness, 1) * f32(GRADIENT_STEPS);
  const below = i32(place);
  const from = v128.load(16 * below, GRADIENT);
  const rise = f32x4.sub(v128.load(16 * below, GRADIENT + 16), from);
  return f32x4.add(from, f32x4.mul(rise, f32x4.splat(place - f32(below))));
}

function colourOfCode(code: i32): v128 {
  return f32x4.add(v128.load(16 * code, HUES), gradientAt(load<f32>(4 * code, BRIGHTNESSES)));
}

/** `size` is 1 for a cell that is fully grown. */
function drawCell(x: f64, y: f64, size: f32, colour: v128): void {
  if (outlineShare < 1) drawBox(x, y, size, f32x4.mul(colour, f32x4.splat(1 - outlineShare)));
  if (outlineShare > 0) drawOutline(x, y, size, f32x4.mul(colour, f32x4.splat(outlineShare)));
}

function drawBox(x: f64, y: f64, size: f64, colour: v128): void {
  const reach: f64 = softness > 0 ? 1 : 0;
  const width = halfWidth * size;
  const height = halfHeight * size;
  const left = max(clipLeft, i32(floor(x - width - reach)));
  const top = max(clipTop, i32(floor(y - height - reach)));
  const columns = min(clipRight, i32(ceil(x + width + reach))) - left;
  const rows = min(clipBottom, i32(ceil(y + height + reach))) - top;
  if (columns <= 0) return;
  inline.always(listWeights(x - width - left, x + width - left, columns, columnWeights));
  inline.always(listWeights(y - height - top, y + height - top, rows, rowWeights));
  for (let row = 0; row < rows; row++) {
    const rowColour = f32x4.mul(colour, v128.load32_splat(rowWeights + 4 * row));
    inline.always(markDrawn(left, left + columns, top + row));
    let at = addressOf(left, top + row);
    for (let column = 0; column < columns; column++, at += 16) {
      const added = f32x4.mul(rowColour, v128.load32_splat(columnWeights + 4 * column));
      v128.store(at, f32x4.add(v128.load(at), added));
    }
  }
}

/** Lists how much each of `count` pixels, from 0 on, sees of the stretch from `start` to `end`. */
function listWeights(start: f64, end: f64, count: i32, weights: i32): void {
  for (let at = 0; at < count; at += 4) {
    const middles = f32x4.add(f32x4.splat(f32(at)), f32x4(0.5, 1.5, 2.5, 3.5));
    const toEnd = inline.always(shareBefore(f32x4.sub(f32x4.splat(f32(end)), middles)));
    const toStart = inline.always(shareBefore(f32x4.sub(f32x4.splat(f32(start)), middles)));
    v128.store(weights + 4 * at, f32x4.pmax(f32x4.sub(toEnd, toStart), f32x4.splat(0)));
  }
}

/**
 * Gives the share of a pixel's filter that lies before a place, which is measured from its middle.
 * The filter is a mix of a box and a quadratic B-spline. With either, a cell adds as much light
 * wherever it lies among the pixels, and the spline also keeps fine patterns from making moire.
 */
function shareBefore(place: v128): v128 {
  const box = clampEach(f32x4.add(place, f32x4.splat(0.5)), 1);
  const outer = clampEach(f32x4.add(place, f32x4.splat(1.5)), 3);
  const inner = clampEach(f32x4.add(place, f32x4.splat(0.5)), 2);
  const last = clampEach(f32x4.sub(place, f32x4.splat(0.5)), 1);
  const spline = f32x4.add(
    f32x4.div(cubeEach(outer), f32x4.splat(6)),
    f32x4.mul(f32x4.sub(cubeEach(last), cubeEach(inner)), f32x4.splat(0.5)),
  );
  return f32x4.add(box, f32x4.mul(f32x4.sub(spline, box), f32x4.splat(softness)));
}

/**
 * A pixel's share falls from 1 to 0 as its middle crosses the edge of the circle or the hexagon.
 */
function drawOutline(x: f64, y: f64, size: f32, colour: v128): void {
  const edge = radius * size;
  const fade: f32 = 1 + softness;
  // A hexagon's points lie a little beyond its radius, which is measured to its sides.
  const reach = f64(1.16 * (edge + fade / 2));
  const left = max(clipLeft, i32(floor(x - reach)));
  const right = min(clipRight, i32(ceil(x + reach)));
  const bottom = min(clipBottom, i32(ceil(y + reach)));
  if (left >= right) return;
  // A shape that is smaller than a pixel would otherwise fill half of one.
  const strength = f32x4.splat(min<f32>(1, 4 * edge * edge));
  for (let row = max(clipTop, i32(floor(y - reach))); row < bottom; row++) {
    markDrawn(left, right, row);
    const down = f32x4.splat(f32(abs(f64(row) + 0.5 - y)));
    for (let first = left; first < right; first += 4) {
      const across = f32x4.abs(f32x4.add(f32x4.splat(f32(first - x)), f32x4(0.5, 1.5, 2.5, 3.5)));
      const inside = f32x4.sub(f32x4.splat(edge), inline.always(distanceOf(across, down)));
      const shares = clampEach(
        f32x4.add(f32x4.div(inside, f32x4.splat(fade)), f32x4.splat(0.5)),
        1,
      );
      if (!v128.any_true(shares)) continue;
      v128.store(columnWeights, f32x4.mul(shares, strength));
      for (let lane = 0; lane < min(4, right - first); lane++) {
        const at = addressOf(first + lane, row);
        const added = f32x4.mul(colour, v128.load32_splat(columnWeights + 4 * lane));
        v128.store(at, f32x4.add(v128.load(at), added));
      }
    }
  }
}

/** Gives the radius of the circle or the hexagon whose edge goes through each of four points. */
function distanceOf(across: v128, down: v128): v128 {
  if (isRound) return f32x4.sqrt(f32x4.add(f32x4.mul(across, across), f32x4.mul(down, down)));
  const slanting = f32x4.add(
    f32x4.mul(across, f32x4.splat(0.5)),
    f32x4.mul(down, f32x4.splat(sqrt<f32>(3) / 2)),
  );
  return f32x4.pmax(across, slanting);
}

function clampEach(values: v128, most: f32): v128 {
  return f32x4.pmin(f32x4.pmax(values, f32x4.splat(0)), f32x4.splat(most));
}

function cubeEach(values: v128): v128 {
  return f32x4.mul(values, f32x4.mul(values, values));
}
