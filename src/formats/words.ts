// text:WORDS, spelt in cells with the label's font.
import { LifeError } from "../core/errors.js";
import { type Box, boxBetween, moved, union } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import { quoted, withCommas } from "../core/text.js";
import {
  advanceOf,
  findMissingCharacters,
  outlineOf,
  scaleForCapitals,
  toDrawableCharacters,
} from "../font/outlines.js";
import { rasteriseOutline } from "../font/rasterise.js";
import type { ParsedPattern, RunSink } from "./common/reader.js";

/** In cells. At this height strokes are two cells thick, and small letters a whole number high. */
const CAPITALS = 16;
/** From one baseline to the next, in capitals. */
const LEADING = 1.5;
/** A cell is alive if this much of it is covered. Under half, so that crossbars are as thick as stems. */
const ALIVE_FROM = 0.4;
/** Strokes of lower capitals are thinner than a cell, and need less. */
const THIN_BELOW = 8;
/** A letter is tried at this many places within a cell, and drawn at the sharpest. */
const NUDGES = 8;
const NUDGED_UP_TO = 64;

/** A letter's cells, from its pen's place. */
type Letter = [x: number, y: number, length: number][];

interface Placed {
  character: string;
  /** The pen, in the font's units. */
  x: number;
  line: number;
}

/** With a `width` in cells, the words are that wide, give or take a cell. Lines are centred. */
export function typesetWords(
  text: string,
  width: number | undefined,
  scheduler: Scheduler,
): ParsedPattern {
  if (text.length > LIMITS.wordsLength) {
    const problem = `the words are over the limit of ${withCommas(LIMITS.wordsLength)} characters`;
    throw new LifeError("limit", problem, "Use fewer, or give a PNG of them.");
  }
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => toDrawableCharacters(line.replace(/\s/g, " ").trim()));
  const placed = lines.flatMap(centred).filter(({ character }) => outlineOf(character) !== "");
  if (placed.length === 0)
    throw new LifeError("input", "there are no words to spell", 'Give some, as in "text:Hello".');

  const ink = placed
    .map(({ character, x }) => moved(inkOf(character), { x, y: 0 }))
    .reduce((all, box) => union(all, box));
  const capitals = width ? width / ink.width / scaleForCapitals(1) : CAPITALS;
  if (capitals > LIMITS.letterHeight) {
    const problem = `the letters would be over the limit of ${withCommas(LIMITS.letterHeight)} cells high`;
    throw new LifeError("limit", problem, "Use a smaller --input-width.");
  }
  scheduler.expectCost(placed.length * capitals * capitals);

  function scan(sink: RunSink): undefined {
    const letters = new Map<string, Letter>();
    for (const { character, x, line } of placed) {
      if (!letters.has(character)) letters.set(character, letterOf(character, capitals));
      const pen = Math.round((x - ink.x) * scaleForCapitals(capitals));
      const baseline = line * Math.ceil(LEADING * capitals);
      for (const [across, down, length] of letters.get(character)!)
        sink(pen + across, baseline + down, length, 1);
    }
  }
  return { format: "text", name: text, scan, warnings: warningsAbout(text) };
}

function centred(characters: string[], line: number): Placed[] {
  let pen = -characters.reduce((width, character) => width + advanceOf(character), 0) / 2;
  return characters.map((character) => {
    const x = pen;
    pen += advanceOf(character);
    return { character, x, line };
  });
}

/** In the font's units. */
function inkOf(character: string): Box {
  const numbers = outlineOf(character).match(/-?\d+/g)!.map(Number);
  const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, at) => at % 2 === axis));
  return boxBetween(Math.min(...xs!), Math.min(...ys!), Math.max(...xs!), Math.max(...ys!));
}

function letterOf(character: string, capitals: number): Letter {
  const scale = scaleForCapitals(capitals);
  const ink = inkOf(character);
  const [left, top] = [Math.floor(ink.x * scale) - 1, Math.floor(ink.y * scale)];
  const size = {
    width: Math.ceil(ink.width * scale) + 4,
    height: Math.ceil(ink.height * scale) + 2,
  };
  const nudges = capitals > NUDGED_UP_TO ? 1 : NUDGES;
  const coverage = Array.from({ length: nudges }, (_, step) => {
    const nudge = (step - (nudges >> 1)) / nudges;
    return rasteriseOutline(outlineOf(character), scale, { x: nudge - left, y: -top }, size);
  }).reduce((best, each) => (blurOf(each) < blurOf(best) ? each : best));

  const least = ALIVE_FROM * Math.min(1, capitals / THIN_BELOW);
  const letter: Letter = [];
  for (let y = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) {
      const from = x;
      while (x < size.width && coverage[y * size.width + x]! >= least) x++;
      if (x > from) letter.push([left + from, top + y, x - from]);
    }
  }
  return letter;
}

function blurOf(coverage: Float64Array): number {
  return coverage.reduce((sum, share) => sum + share * (1 - share), 0);
}

function warningsAbout(text: string): string[] {
  const missing = findMissingCharacters(text);
  if (!missing) return [];
  return [`the font has no ${quoted(missing)}, so "?" is drawn; a PNG can hold any letters`];
}
