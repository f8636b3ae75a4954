// Breaks a note's text into lines, measures them and draws them.
import type { Point, Size } from "../../core/geometry.js";
import type { Font } from "../../font/font.js";
import type { AntialiasingRamp } from "../colours/palette.js";
import type { TextLine } from "./shapes.js";
import { drawGlyph, Typeface } from "./typeface.js";

/** Text that must shrink to fit goes no smaller than this. */
export const MIN_BLOCK_FONT_SIZE = 6;
/** Text that is larger than this shrinks rather than break a word. */
const MAX_SIZE_WITH_BROKEN_WORDS = 16;
/** These are in ems. A line has room for the accents of capitals above it, and for tails below. */
const LINE_SPACING = 1.25;
const LINE_BASELINE = 1.1;
const LINE_HEIGHT = 1.45;
const PADDING = 0.35;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;

/**
 * Matches a piece of text that a line may end after. That is a word with its blanks, or in Chinese
 * and Japanese any character, with the punctuation that belongs to it.
 */
let unspacedWords: RegExp | undefined;

export interface TextBlock extends Size {
  fontSize: number;
  /** Each line is centred. `x` and `top` count from the block's top left. */
  lines: { text: string; x: number; top: number }[];
}

/** Lays out text in any size, no wider than `maxWidth` with its padding. */
export class TextSetter {
  private readonly typefaces = new Map<number, Typeface>();

  /** `lastStep` is as for a `Typeface`. */
  constructor(
    private readonly font: Font,
    readonly maxWidth: number,
    private readonly lastStep = 1,
  ) {}

  /** Its band is one line high and `maxWidth` wide. */
  private typefaceAt(fontSize: number): Typeface {
    const { typefaces } = this;
    if (!typefaces.has(fontSize)) {
      const place = {
        fontSize,
        inset: 0,
        baseline: baselineOf(fontSize),
        height: Math.round(LINE_HEIGHT * fontSize),
      };
      typefaces.set(fontSize, new Typeface(this.font, place, this.maxWidth, this.lastStep));
    }
    return typefaces.get(fontSize)!;
  }

  /** The font is made smaller if the text would be taller than `maxHeight`, or has long words. */
  layOut(text: string, wantedSize: number, maxHeight = Infinity): TextBlock {
    for (let fontSize = wantedSize; ; fontSize = shrinkFont(fontSize)) {
      if (fontSize > MAX_SIZE_WITH_BROKEN_WORDS && !this.fitsEachWord(text, fontSize)) continue;
      const block = this.layOutAt(text, fontSize);
      const fits = block.height <= maxHeight && block.width <= this.maxWidth;
      if (fits || fontSize <= MIN_BLOCK_FONT_SIZE) return block;
    }
  }

  /** `pixels` has rows `maxWidth` wide, in the ramp's first colour. It gives the lines as shapes. */
  draw(block: TextBlock, corner: Point, ramp: AntialiasingRamp, pixels: Uint8Array): TextLine[] {
    const typeface = this.typefaceAt(block.fontSize);
    return block.lines.map(({ text, x, top }) => {
      const letters = typeface.typesetAt(corner.x + x, text);
      const rows = pixels.subarray((corner.y + top) * this.maxWidth);
      for (const letter of letters) drawGlyph(letter, ramp, rows);
      const baseline = corner.y + top + baselineOf(block.fontSize);
      return { kind: "text", letters, scale: typeface.scale, baseline, ramp };
    });
  }

  private fitsEachWord(text: string, fontSize: number): boolean {
    const typeface = this.typefaceAt(fontSize);
    const room = this.maxWidth - 2 * paddingOf(fontSize);
    const words = text.split("\n").flatMap(splitWords);
    return words.every((word) => typeface.measure(word.trimEnd()) <= room);
  }

  private layOutAt(text: string, fontSize: number): TextBlock {
    const typeface = this.typefaceAt(fontSize);
    const padding = paddingOf(fontSize);
    const spacing = Math.round(LINE_SPACING * fontSize);
    const measure = (line: string) => typeface.measure(line);
    const lines = text
      .split("\n")
      .flatMap((paragraph) => wrap(paragraph, this.maxWidth - 2 * padding, measure));
    const widths = lines.map(measure);
    const width = Math.ceil(Math.max(...widths)) + 2 * padding;
    return {
      fontSize,
      width,
      height: (lines.length - 1) * spacing + Math.round(LINE_HEIGHT * fontSize),
      lines: lines.map((line, at) => ({
        text: line,
        x: (width - widths[at]!) / 2,
        top: at * spacing,
      })),
    };
  }
}

function baselineOf(fontSize: number): number {
  return Math.round(LINE_BASELINE * fontSize);
}

function paddingOf(fontSize: number): number {
  return Math.round(PADDING * fontSize);
}

function shrinkFont(fontSize: number): number {
  return Math.max(MIN_BLOCK_FONT_SIZE, Math.floor(0.94 * fontSize));
}

/** Uses as few lines as fit, and makes them about equally long, so that no word is left alone. */
function wrap(paragraph: string, room: number, measure: (text: string) => number): string[] {
  const text = paragraph.trim();
  if (measure(text) <= room) return [text];
  // A word that is too long for any line is broken between its letters.
  const words = splitWords(text)
    .flatMap((word) => (measure(word.trimEnd()) > room ? word.match(/.\p{M}*/gsu)! : [word]))
    .map((word) => ({ word, width: measure(word.trimEnd()), advance: measure(word) }));
  const fill = (lineWidth: number) => {
    const lines = [""];
    let used = 0;
    for (const { word, width, advance } of words) {
      if (used > 0 && used + width > lineWidth) {
        lines.push("");
        used = 0;
      }
      lines[lines.length - 1] += word;
      used += advance;
    }
    return lines;
  };
  const count = fill(room).length;
  let narrowest = room;
  for (let step = room / 2; step >= 1; step /= 2)
    if (fill(narrowest - step).length === count) narrowest -= step;
  return fill(narrowest).map((line) => line.trim());
}

function splitWords(text: string): string[] {
  // Unicode's tables take time to load, and most text needs none.
  if (!/[\u3000-\uffff]/.test(text)) return text.split(/(?<= )(?! )/);
  unspacedWords ??= new RegExp(
    String.raw`\p{Ps}*(?:[${UNSPACED}][\p{Po}\p{Pe}\u30fc]*|[^ ${UNSPACED}]+) *| +`,
    "gu",
  );
  return text.match(unspacedWords)!;
}
