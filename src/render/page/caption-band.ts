// Sizes the band under the cells that holds the captions. It keeps one size for the whole film, so
// it must have room for the most that can be on show at once.
import type { Size } from "../../core/geometry.js";
import type { Font } from "../../font/font.js";
import type { Note, Range } from "../../plan/model/note.js";
import { MIN_BLOCK_FONT_SIZE, TextSetter } from "../film/text-block.js";
import { noRoomError } from "./pixel-layout.js";

/** A caption's font is larger than the label's by this factor. */
const CAPTION_SCALE = 8 / 7;
const MIN_CAPTION_SIZE = 12;
/** The space above and below the captions, and beside them, in ems of the label. */
const MARGIN_EMS = 0.45;
/** Captions shrink to keep within this share of a picture whose height is limited. */
const USUAL_MAX_SHARE = 0.4;
/** Those that are too long even then may take this much. */
const MAX_SHARE = 0.8;

/** They shrink by this much at a time. */
export const SHRINK_FACTOR = 0.9;

/** The captions, with a guess at what each one's slots will hold. */
export interface Captions {
  font: Font;
  samples: (Note & { text: string })[];
}

export function captionSizeOf({ size }: Note, labelSize: number): number {
  return size ?? Math.max(MIN_CAPTION_SIZE, Math.round(CAPTION_SCALE * labelSize));
}

export function captionMarginOf(labelSize: number): number {
  return Math.round(MARGIN_EMS * labelSize);
}

/** Returns the band's height, and the width that it needs. It shares its room with the cells. */
export function measureCaptionBand(
  { font, samples }: Captions,
  labelSize: number,
  { width, height: fullHeight }: Size,
): Size {
  const margins = 2 * captionMarginOf(labelSize);
  const setter = new TextSetter(font, width - margins);
  for (let scale = 1; ; scale *= SHRINK_FACTOR) {
    const blocks = samples.map((note) =>
      setter.layOut(note.text, scaleFont(captionSizeOf(note, labelSize), scale)),
    );
    const heights = blocks.map(({ height }) => height);
    const tallestStack = Math.min(
      ...(["ticks", "time", "widths"] as const).map((key) =>
        findTallestStack(samples, key, heights),
      ),
    );
    const height = tallestStack + margins;
    const isSmallest = blocks.every(({ fontSize }) => fontSize === MIN_BLOCK_FONT_SIZE);
    if (height <= (isSmallest ? MAX_SHARE : USUAL_MAX_SHARE) * fullHeight)
      return { width: Math.max(...blocks.map((block) => block.width)) + margins, height };
    if (isSmallest) throw noRoomError("the captions", "shorter ones, or fewer at a time");
  }
}

export function scaleFont(fontSize: number, scale: number): number {
  return Math.max(MIN_BLOCK_FONT_SIZE, Math.floor(fontSize * scale));
}

/** Sweeps along one kind of range. A caption that starts where another ends takes its place. */
function findTallestStack(notes: Note[], key: "ticks" | "time" | "widths", heights: number[]) {
  const changes = notes.flatMap((note, at) => {
    const [from, to]: Range = note[key] ?? [0, Infinity];
    return [
      { at: from, by: heights[at]! },
      { at: to > from ? to : from + 0.5, by: -heights[at]! },
    ];
  });
  let stack = 0;
  let tallest = 0;
  for (const { by } of changes.sort((a, b) => (a.at === b.at ? a.by - b.by : a.at - b.at))) {
    stack += by;
    tallest = Math.max(tallest, stack);
  }
  return tallest;
}
