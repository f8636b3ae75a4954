// Spells the source `text:WORDS` in live cells, with the font that labels use.
//
// Each letter's outline is rasterised, which gives the fraction of each cell that it covers, and
// the cells that are covered enough become alive. A stroke that straddles cells could come out too
// thick or too thin, so a small letter is tried at several horizontal offsets within a cell, and
// the sharpest result is kept:
//
//     coverage   0.5  1.0  0.5   three cells wide      0.0  1.0  1.0   two cells wide: kept
import { LifeError } from "../core/errors.js";
import { type Box, boxBetween, moved, union } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import { quoted, withCommas } from "../core/text.js";
import { type Font, scaleForCapitals } from "../font/font.js";
import { rasteriseOutline } from "../font/rasterise.js";
import type { ParsedPattern, RunSink } from "./common/reader.js";

/**
 * The height of capital letters, in cells. At this height the strokes are two cells thick, and
 * small letters are a whole number of cells high.
 */
const DEFAULT_CAP_HEIGHT = 16;
/** The distance from one baseline to the next, as a multiple of the capitals' height. */
const LINE_SPACING = 1.5;
/**
 * A cell is alive if this fraction of it is covered. It is under a half so that a letter's
 * crossbars come out as thick as its stems.
 */
const MIN_COVERAGE = 0.4;
/** With capitals lower than this, strokes are thinner than a cell, so less coverage will do. */
const THIN_STROKE_CAP_HEIGHT = 8;
/** A letter is tried at this many offsets within a cell. */
const SUBCELL_OFFSETS = 8;
/** With capitals higher than this, a letter is rasterised only once, with no offset. */
const MAX_CAP_HEIGHT_FOR_OFFSETS = 64;

/** A letter's runs of live cells, measured from its origin on the baseline. */
type LetterRuns = [x: number, y: number, length: number][];

interface PlacedLetter {
  outline: string;
  /** The letter's origin, in the font's units from the middle of its line. */
  x: number;
  /** The first line is number 0. */
  line: number;
}

/** If a `width` is given, the words are that many cells wide, give or take one. */
export function typesetWords(
  text: string,
  font: Font,
  width: number | undefined,
  scheduler: Scheduler,
): ParsedPattern {
  if (text.length > LIMITS.wordsLength) {
    const problem = `the words are over the limit of ${withCommas(LIMITS.wordsLength)} characters`;
    throw new LifeError("limit", problem, "Use fewer, or give a PNG of them.");
  }
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => font.toDrawableCharacters(line.replace(/\s/g, " ").trim()));
  const letters = lines
    .flatMap((characters, line) => centreLine(characters, line, font))
    .filter(({ outline }) => outline !== "");
  if (letters.length === 0)
    throw new LifeError("input", "there are no words to spell", 'Give some, as in "text:Hello".');

  const bounds = letters
    .map(({ outline, x }) => moved(measureOutline(outline), { x, y: 0 }))
    .reduce((all, box) => union(all, box));
  const capHeight = width ? width / bounds.width / scaleForCapitals(1) : DEFAULT_CAP_HEIGHT;
  if (capHeight > LIMITS.letterHeight) {
    const problem = `the letters would be over the limit of ${withCommas(LIMITS.letterHeight)} cells high`;
    throw new LifeError("limit", problem, "Use a smaller --input-width.");
  }
  scheduler.expectCost(letters.length * capHeight * capHeight);

  function scan(sink: RunSink): undefined {
    const cache = new Map<string, LetterRuns>();
    for (const { outline, x, line } of letters) {
      if (!cache.has(outline)) cache.set(outline, rasteriseLetter(outline, capHeight));
      const origin = Math.round((x - bounds.x) * scaleForCapitals(capHeight));
      const baseline = line * Math.ceil(LINE_SPACING * capHeight);
      for (const [dx, dy, length] of cache.get(outline)!)
        sink(origin + dx, baseline + dy, length, 1);
    }
  }
  return { format: "text", name: text, scan, warnings: findFontWarnings(text, font) };
}

function centreLine(characters: string[], line: number, font: Font): PlacedLetter[] {
  let nextX = -characters.reduce((width, character) => width + font.advanceOf(character), 0) / 2;
  return characters.map((character) => {
    const x = nextX;
    nextX += font.advanceOf(character);
    return { outline: font.outlineOf(character), x, line };
  });
}

/** Returns the box around the points of a letter's outline, in the font's units. */
function measureOutline(outline: string): Box {
  const numbers = outline.match(/-?\d+/g)!.map(Number);
  const xs = numbers.filter((_, index) => index % 2 === 0);
  const ys = numbers.filter((_, index) => index % 2 === 1);
  return boxBetween(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
}

function rasteriseLetter(outline: string, capHeight: number): LetterRuns {
  const scale = scaleForCapitals(capHeight);
  const bounds = measureOutline(outline);
  // The raster has a margin for rounding, and for an offset to either side.
  const left = Math.floor(bounds.x * scale) - 1;
  const top = Math.floor(bounds.y * scale);
  const size = {
    width: Math.ceil(bounds.width * scale) + 4,
    height: Math.ceil(bounds.height * scale) + 2,
  };
  const tries = capHeight > MAX_CAP_HEIGHT_FOR_OFFSETS ? 1 : SUBCELL_OFFSETS;
  const coverage = Array.from({ length: tries }, (_, index) => {
    const offset = (index - (tries >> 1)) / tries;
    return rasteriseOutline(outline, scale, { x: offset - left, y: -top }, size);
  }).reduce((best, each) => (measureBlur(each) < measureBlur(best) ? each : best));

  const threshold = MIN_COVERAGE * Math.min(1, capHeight / THIN_STROKE_CAP_HEIGHT);
  const runs: LetterRuns = [];
  for (let y = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) {
      const start = x;
      while (x < size.width && coverage[y * size.width + x]! >= threshold) x++;
      if (x > start) runs.push([left + start, top + y, x - start]);
    }
  }
  return runs;
}

/** A cell adds nothing to the blur if it is empty or full, and most if it is half covered. */
function measureBlur(coverage: Float64Array): number {
  return coverage.reduce((sum, fraction) => sum + fraction * (1 - fraction), 0);
}

function findFontWarnings(text: string, font: Font): string[] {
  const missing = font.findMissingCharacters(text);
  if (!missing) return [];
  return [`the font has no ${quoted(missing)}, so "?" is drawn; give one that has it with --font`];
}
