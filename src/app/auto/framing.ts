// How --auto makes the subject fill the picture.
import { originOf, type Pattern } from "../../cells/pattern.js";
import { type Box, longerSideOf, type Size, union } from "../../core/geometry.js";
import { aspectsOf } from "../../render/canvas.js";
import {
  DEFAULT_SIDE,
  type Layout,
  type LayoutOptions,
  layoutOf,
  uncheckedLayoutOf,
} from "../../render/layout.js";
import type { Settings } from "../options/settings.js";
import { filmOptionsOf } from "../options/stages.js";

/** A board has whole pixels for a cell, which is sharp. It is used if it spans this much of the picture. */
const LEAST_FILL = 0.8;
/** Around a grid that is seen through a camera. */
const GRID_MARGIN = 1.04;
/** The camera stands still unless that would mostly show the action this much smaller. */
const WORTH_A_MOVE = 1.8;

export function pixelsOf({ size = DEFAULT_SIDE }: Settings): number {
  return typeof size === "object" ? longerSideOf(size) : size;
}

/** `view` is the board that fits the loop. `runsOut` means that a stream or a wake leaves it. */
export function loopFraming(
  pattern: Pattern,
  view: Size,
  runsOut: boolean,
  settings: Settings,
): Settings {
  const options = layoutOptionsOf(settings);
  const layout = fillingLayoutOf(view, options);
  // Without lines, a board has no visible edge for a stream to cross.
  if (!layout || (runsOut && layout.line === 0 && !settings.cell)) return { camera: "whole" };
  const { canvas } = options;
  // The size of a soup is that of its board.
  if (!canvas || pattern.isSoup || settings.offset) return {};
  const grid = { ...view };
  for (const side of ["width", "height"] as const) {
    const keepsTiles = () =>
      layoutOf({ ...grid, [side]: grid[side] + 2 }, options)?.tileSide === layout.tileSide;
    while (keepsTiles()) grid[side] += 2;
  }
  return { grid: { width: grid.width, height: grid.height } };
}

/** For a world with edges all round. */
export function gridFraming(pattern: Pattern, grid: Box, settings: Settings): Settings {
  const options = layoutOptionsOf(settings);
  if (fillingLayoutOf(grid, options)) return {};
  const origin = originOf(pattern);
  const at = {
    r: origin.y - grid.y - (grid.height >> 1),
    c: grid.x - origin.x + ((grid.width - 1) >> 1),
  };
  const across = Math.max(grid.width, grid.height * aspectsOf(options)[0]!);
  return { shots: [{ at, width: Math.ceil(across * GRID_MARGIN) + 2 }] };
}

/** `actions` are the action's boxes at even times. */
export function storyFraming(actions: Box[], settings: Settings): Settings {
  const { canvas = { width: 1, height: 1 } } = layoutOptionsOf(settings);
  // Nothing is filmed from closer than about this many cells.
  const spanOf = ({ width, height }: Size) =>
    Math.max(width / canvas.width, height / canvas.height, 20 / longerSideOf(canvas));
  const spans = actions.map(spanOf).sort((a, b) => a - b);
  const whole = spanOf(actions.reduce((all, box) => union(all, box)));
  return { camera: whole > WORTH_A_MOVE * spans[spans.length >> 1]! ? "follow" : "whole" };
}

function layoutOptionsOf(settings: Settings): LayoutOptions {
  const { layout, label } = filmOptionsOf(settings, false);
  return { ...layout, hasLabel: label !== undefined };
}

function fillingLayoutOf(view: Size, options: LayoutOptions): Layout | undefined {
  const { canvas, longerSide = DEFAULT_SIDE, tileSide, margin = 0 } = options;
  const layout = canvas ? layoutOf(view, options) : uncheckedLayoutOf(view, options);
  if (!layout || tileSide) return layout;
  const { width, height } = canvas ?? { width: longerSide, height: longerSide };
  const { tileBox, label, size } = layout;
  const [across, down] = [width - 2 * margin, height - 2 * Math.max(margin, label?.height ?? 0)];
  const fills = Math.max(tileBox.width / across, tileBox.height / down) >= LEAST_FILL;
  return fills && size.width <= width && size.height <= height ? layout : undefined;
}
