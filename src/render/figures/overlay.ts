// Draws marks over and under a panel's cells.
//
// The cells are first drawn as pixels, and the marks are then blended into them. So the result is
// an ordinary layer of pixels, which every encoder can write. Its shapes list the marks, for an
// SVG.
//
// A picture has only its palette's colours, so a blend is worked out in RGB and then takes the
// nearest of them. A mark under the cells replaces just the share of a pixel that is dead:
//
//   pixel                 dead share    under a yellow mark
//   dead (white)          1             yellow
//   half alive (grey)     0.5           dark yellow
//   alive (black)         0             black
import { clamp } from "../../core/arithmetic.js";
import type { Box } from "../../core/geometry.js";
import { emptyRaster, type Raster } from "../../core/raster.js";
import { colourDistance, mix, type Rgb } from "../colours/colour.js";
import {
  ALIVE,
  type AntialiasingRamp,
  DEAD,
  type Palette,
  type PaletteBuilder,
} from "../colours/palette.js";
import { type CellLayer, type PanelView, toShapes } from "../film/film.js";
import { paintTiles } from "../film/paint.js";
import type { Mark, OverlayMarks } from "../film/shapes.js";
import { drawMark } from "./marks.js";

/** Chooses the marks for each frame. They must depend on nothing but what `draw` is given. */
export interface Overlay {
  /** Every colour that the marks use, since a film's palette is fixed before its first frame. */
  colours: Rgb[];
  /**
   * Gives the marks for one panel of one frame, in pixels from the top left of the panel's box.
   * `ramps` has one ramp for each of `colours`, and a ramp's last entry is that colour itself.
   */
  draw(view: PanelView & { panel: number; frame: number }, ramps: AntialiasingRamp[]): OverlayMarks;
}

/**
 * A mark's edge is blended with a live cell in these shares. Its ramp has those for a dead cell.
 */
const SHARES_ON_LIVE_CELLS = [0.25, 0.5, 0.75];

/** Adds an overlay's colours to a palette, with the blends that its marks will most often need. */
export function addOverlayColours(
  { colours }: Overlay,
  builder: PaletteBuilder,
): AntialiasingRamp[] {
  const { palette } = builder;
  // If the palette fills up, it is only a blend that is missed.
  for (const colour of colours) builder.addColour(colour);
  return colours.map((colour) => {
    for (const share of SHARES_ON_LIVE_CELLS)
      builder.addColour(mix(palette.colours[ALIVE]!, colour, share));
    builder.addColour(blendUnder(palette, palette.lines, colour));
    return builder.addRamp(colour);
  });
}

/** Paints the overlay of one panel. The palette must be complete before the first call. */
export class OverlayPainter {
  private readonly picture: Raster;
  /** The palette index of each blend that has been worked out. */
  private readonly blends = new Map<number, number>();

  constructor(
    private readonly box: Box,
    private readonly palette: Palette,
  ) {
    this.picture = emptyRaster(box);
  }

  /** The layer that it gives is valid until the next call. */
  paint(cells: CellLayer, marks: OverlayMarks): CellLayer {
    const { box, picture } = this;
    if (cells.kind === "pixels") picture.bytes.set(cells.pixels);
    else paintTiles({ ...cells, box: { ...box, x: 0, y: 0 } }, this.palette.lines, picture);
    if (marks.under.length > 0) this.paintUnder(marks.under);
    for (const mark of marks.over) {
      this.forEachCovered(mark, (pixel, colour, opacity) => {
        picture.bytes[pixel] = this.blend(picture.bytes[pixel]!, colour, opacity, false);
      });
    }
    const shapes = () => ({ ...toShapes(cells), overlay: marks });
    return { kind: "pixels", box, pixels: picture.bytes, shapes };
  }

  /**
   * The marks are laid on one another first, since a tinted pixel no longer shows its dead share.
   */
  private paintUnder(marks: Mark[]): void {
    const { bytes } = this.picture;
    const ground = new Uint8Array(bytes.length).fill(DEAD);
    for (const mark of marks) {
      this.forEachCovered(mark, (pixel, colour, opacity) => {
        ground[pixel] = this.blend(ground[pixel]!, colour, opacity, false);
      });
    }
    for (let pixel = 0; pixel < bytes.length; pixel++)
      if (ground[pixel] !== DEAD) bytes[pixel] = this.blend(bytes[pixel]!, ground[pixel]!, 1, true);
  }

  /**
   * Visits each pixel of a mark once, with the mark's colour and how much of the pixel it covers.
   */
  private forEachCovered(
    mark: Mark,
    visit: (pixel: number, colour: number, opacity: number) => void,
  ): void {
    // Where a mark's strokes overlap, as at a line's corner, a pixel takes only the strongest.
    const strongest = new Map<number, { step: number; ramp: AntialiasingRamp }>();
    const stroke = (pixel: number, step: number, ramp: AntialiasingRamp) => {
      if (step > (strongest.get(pixel)?.step ?? 0)) strongest.set(pixel, { step, ramp });
    };
    drawMark(mark, {
      width: this.box.width,
      height: this.box.height,
      fill(start, end, colour) {
        for (let pixel = start; pixel < end; pixel++) visit(pixel, colour, 1);
      },
      stroke,
      glyph: ({ dots, steps }, ramp) =>
        dots.forEach((pixel, index) => stroke(pixel, steps[index]!, ramp)),
    });
    for (const [pixel, { step, ramp }] of strongest)
      visit(pixel, ramp.at(-1)!, step / (ramp.length - 1));
  }

  private blend(base: number, colour: number, opacity: number, isUnder: boolean): number {
    const { palette, blends } = this;
    if (opacity === 1 && !isUnder) return colour;
    // A pixel cannot be partly transparent.
    if (base === palette.transparent && opacity < 0.5) return base;
    const key = ((Math.round(opacity * 255) * 2 + Number(isUnder)) << 16) | (colour << 8) | base;
    let index = blends.get(key);
    if (index === undefined) {
      const rgb = palette.colours[colour]!;
      const blended = isUnder
        ? blendUnder(palette, base, rgb)
        : mix(palette.colours[base]!, rgb, opacity);
      index = findNearest(palette, blended);
      blends.set(key, index);
    }
    return index;
  }
}

/** Gives what a pixel would be if the dead cells behind it had another colour. */
function blendUnder({ colours, alive, background }: Palette, base: number, ground: Rgb): Rgb {
  const pixel = colours[base]!;
  // This comes first, since a background of the live cells' colour has their index.
  if (alive.includes(base)) return pixel;
  if (base === background) return ground;
  const dead = colours[DEAD]!;
  const deadShare = Math.max(
    0,
    1 - colourDistance(pixel, dead) / (colourDistance(colours[ALIVE]!, dead) || 1),
  );
  const shift = (channel: 0 | 1 | 2) =>
    clamp(Math.round(pixel[channel] + (ground[channel] - dead[channel]) * deadShare), 0, 255);
  return [shift(0), shift(1), shift(2)];
}

function findNearest({ colours, transparent }: Palette, wanted: Rgb): number {
  const distances = colours.map((colour, index) =>
    index === transparent ? Infinity : colourDistance(colour, wanted),
  );
  return distances.indexOf(Math.min(...distances));
}
