// Turns a film of palette indices into one in true colour, which --smooth, --glow, --tile and
// --dissolve need. From the bottom up, each picture is made of:
//
//   the layers, as any film's are painted       with a part's tint, but not yet the cells
//   the glow                                    glow.ts
//   the cells                                   cell-painter.ts
//   the other notes                             marks.ts
//   the first frame, as the film ends           dissolve.ts
import { checkTrueColourSize } from "../../core/limits.js";
import { ToneMap } from "../cells/tone-map.js";
import type { Film, Frame, Layer, RgbaFrame, TrueColourFilm } from "../film/film.js";
import { Painter } from "../film/paint.js";
import { Canvas } from "./canvas.js";
import { CellPainter } from "./cell-painter.js";
import { withDissolve } from "./dissolve.js";
import { Glow } from "./glow.js";
import { MarkPainter } from "./marks.js";

export function toTrueColour(film: Film): TrueColourFilm {
  checkTrueColourSize(film.size, "Use a smaller --size or --cell.");
  // A file may be written meanwhile, so a seek shares no memory with `frames`.
  let seeking: TrueColourPainter | undefined;
  const painted: TrueColourFilm = {
    ...film,
    isTrueColour: true,
    frames: {
      async *[Symbol.asyncIterator]() {
        const painter = new TrueColourPainter(film);
        for await (const frame of film.frames) yield painter.paint(frame);
      },
    },
    async frameAt(index) {
      seeking ??= new TrueColourPainter(film);
      seeking.forgetExposure();
      return seeking.paint(await film.frameAt(index));
    },
  };
  return film.dissolveFrames ? withDissolve(painted) : painted;
}

class TrueColourPainter {
  private readonly layerPainter: Painter;
  private readonly canvas: Canvas;
  private readonly cellPainter: CellPainter | undefined;
  private readonly glow: Glow | undefined;
  /** These are for the layers that have samples, by their places in a frame. */
  private toneMaps: ToneMap[] = [];
  private readonly markPainters: MarkPainter[] = [];

  constructor(private readonly film: Film) {
    const { size, palette, effects } = film;
    const layout = Canvas.startLayout();
    this.layerPainter = new Painter(film);
    if (effects?.glow) this.glow = new Glow(size, effects.scheme, palette.hasTransparency, layout);
    const givesLight = this.glow?.isShadow === false;
    this.cellPainter = effects && new CellPainter(size, effects.tile, givesLight, layout);
    this.canvas = new Canvas(size, palette, layout);
  }

  forgetExposure(): void {
    this.toneMaps = [];
  }

  paint({ layers, panels, endsAt }: Frame): RgbaFrame {
    const { canvas, film } = this;
    const sampled = layers.flatMap((layer) =>
      layer.kind === "pixels" && layer.samples ? { ...layer, samples: layer.samples } : [],
    );
    for (const [at, { samples, box }] of sampled.entries())
      this.cellPainter!.paint(samples, box, (this.toneMaps[at] ??= new ToneMap()), canvas);
    // All the panels have one scale.
    const drawGlow = this.glow?.blur(
      canvas,
      sampled[0]!.samples.scale,
      sampled.some(({ samples }) => samples.hasHues),
    );
    const behind = this.layerPainter.paint({ layers: layers.map(withMarksBehindCells) });
    const rgba = canvas.compose(behind, drawGlow);
    for (const [at, { box, overlay }] of sampled.entries()) {
      if (!overlay) continue;
      const painter = (this.markPainters[at] ??= new MarkPainter(
        box,
        film.size.width,
        film.palette,
      ));
      painter.paint(
        overlay.filter(({ kind }) => kind !== "mask"),
        rgba,
      );
    }
    return { rgba, panels, endsAt };
  }
}

function withMarksBehindCells(layer: Layer): Layer {
  if (layer.kind === "tiles" || !layer.samples) return layer;
  const masks = layer.overlay?.filter(({ kind }) => kind === "mask");
  return { ...layer, overlay: masks?.length ? masks : undefined };
}
