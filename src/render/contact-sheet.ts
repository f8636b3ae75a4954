// A contact sheet is a film of one frame, which shows all of another film's frames in a grid.
import { moved, type Size } from "../core/geometry.js";
import { checkPictureSize, checkTrueColourSize } from "../core/limits.js";
import { emptyRaster } from "../core/raster.js";
import { listRgbaWords } from "./colours/palette.js";
import {
  type AnyFilm,
  checkFrameIndex,
  type Film,
  type FrameInfo,
  type PanelView,
  toWholeLayer,
} from "./film/film.js";
import { Painter, paintPixels } from "./film/paint.js";

const TOO_LARGE_REMEDY =
  "Show fewer ticks with --every, or use a smaller --size or other --columns.";

/**
 * The frames go in reading order. Without `wantedColumns`, the sheet is about as wide as it is
 * high.
 */
export function createContactSheet(film: AnyFilm, wantedColumns: number | undefined): AnyFilm {
  const { count, palette } = film;
  const { width, height } = film.size;
  const columns = Math.min(count, wantedColumns ?? Math.ceil(Math.sqrt((count * height) / width)));
  const size = { width: columns * width, height: Math.ceil(count / columns) * height };
  checkPictureSize(size, TOO_LARGE_REMEDY);

  if (film.isTrueColour) {
    checkTrueColourSize(size, "Use fewer --ticks, a lower --fps or a smaller --size.");
    const background = listRgbaWords(palette)[palette.background]!;
    return layOutFrames(film, size, {
      bytesPerPixel: 4,
      clear: (bytes) => new Uint32Array(bytes.buffer).fill(background),
      pixelsOf: ({ rgba }) => rgba,
      toFrame: (rgba, info) => ({ ...info, rgba }),
    });
  }
  const painter = new Painter(film);
  return layOutFrames(film, size, {
    bytesPerPixel: 1,
    clear: (bytes) => bytes.fill(palette.background),
    pixelsOf: (frame) => painter.paint(frame),
    toFrame: (bytes, info) => ({ ...info, layers: [toWholeLayer({ ...size, bytes })] }),
  });
}

interface PixelFormat<Picture> {
  bytesPerPixel: number;
  clear(bytes: Uint8Array): void;
  pixelsOf(frame: Picture): Uint8Array;
  toFrame(bytes: Uint8Array, info: FrameInfo): Picture;
}

function layOutFrames<Picture extends FrameInfo, Kind extends Film<Picture, boolean>>(
  film: Kind & Film<Picture, boolean>,
  size: Size,
  format: PixelFormat<Picture>,
): Kind {
  const { width, height } = film.size;
  const { bytesPerPixel } = format;
  const columns = size.width / width;

  async function drawSheet(frames: AsyncIterable<Picture>): Promise<Picture> {
    const sheet = emptyRaster({ ...size, width: bytesPerPixel * size.width });
    format.clear(sheet.bytes);
    const panels: PanelView[] = [];
    let index = 0;
    let endsAt = 0;
    for await (const frame of frames) {
      const corner = { x: (index % columns) * width, y: Math.floor(index / columns) * height };
      const box = { ...corner, x: bytesPerPixel * corner.x, width: bytesPerPixel * width, height };
      paintPixels({ box, pixels: format.pixelsOf(frame) }, sheet);
      panels.push(...frame.panels.map((panel) => ({ ...panel, box: moved(panel.box, corner) })));
      endsAt = frame.endsAt;
      index++;
    }
    return format.toFrame(sheet.bytes, { panels, endsAt });
  }

  async function* seekEach(): AsyncGenerator<Picture> {
    for (let index = 0; index < film.count; index++) yield await film.frameAt(index);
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
    async frameAt(index: number) {
      checkFrameIndex(index, 1);
      return drawSheet(seekEach());
    },
  };
}
