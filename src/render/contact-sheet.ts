// A contact sheet is a film of one frame, which shows all of another film's frames in a grid.
import { moved } from "../core/geometry.js";
import { checkPictureSize } from "../core/limits.js";
import { emptyRaster } from "../core/raster.js";
import { checkFrameIndex, type Film, type Frame, type PanelView } from "./film/film.js";
import { Painter, paintPixels } from "./film/paint.js";
import { pixelsAsTiles } from "./film/shapes.js";

const TOO_LARGE_REMEDY =
  "Show fewer ticks with --every, or use a smaller --size or other --columns.";

/**
 * The frames go in reading order. Without `wantedColumns`, the sheet is about as wide as it is
 * high.
 */
export function createContactSheet(film: Film, wantedColumns: number | undefined): Film {
  const { count, palette } = film;
  const { width, height } = film.size;
  const columns = Math.min(count, wantedColumns ?? Math.ceil(Math.sqrt((count * height) / width)));
  const size = { width: columns * width, height: Math.ceil(count / columns) * height };
  checkPictureSize(size, TOO_LARGE_REMEDY);

  async function drawSheet(frames: AsyncIterable<Frame>): Promise<Frame> {
    const sheet = emptyRaster(size);
    sheet.bytes.fill(palette.background);
    const painter = new Painter(film);
    const panels: PanelView[] = [];
    let index = 0;
    let endsAt = 0;
    for await (const frame of frames) {
      const corner = { x: (index % columns) * width, y: Math.floor(index / columns) * height };
      paintPixels({ box: { ...corner, width, height }, pixels: painter.paint(frame) }, sheet);
      panels.push(...frame.panels.map((panel) => ({ ...panel, box: moved(panel.box, corner) })));
      endsAt = frame.endsAt;
      index++;
    }
    const box = { x: 0, y: 0, ...size };
    const shapes = () => pixelsAsTiles(sheet);
    return { layers: [{ kind: "pixels", box, pixels: sheet.bytes, shapes }], panels, endsAt };
  }

  async function* seekEach(): AsyncGenerator<Frame> {
    for (let index = 0; index < count; index++) yield await film.frameAt(index);
  }

  return {
    ...film,
    size,
    count: 1,
    frames: {
      async *[Symbol.asyncIterator]() {
        yield await drawSheet(film.frames);
      },
    },
    async frameAt(index) {
      checkFrameIndex(index, 1);
      return drawSheet(seekEach());
    },
  };
}
