// Reads Netpbm's plain bitmap: "P1", a width, a height, and then a digit for each pixel, with 1 for
// black. The binary kind is in picture/binary-pbm.ts.
import { LifeError, withPlace } from "../../core/errors.js";
import { withCommas } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";
import { isLightAlive, livePixelWarnings } from "../picture/live-pixels.js";

const MAX_HEADER_LENGTH = 20_000;

export const pbm: Reader = {
  recognises: ({ body }) =>
    /^P1(\s+\d+\s+\d+(\s|$))/.test(blankOutComments(body.slice(0, 3).join("\n"))),

  read(text, { liveMark }) {
    const start = blankOutComments(text.slice(0, MAX_HEADER_LENGTH));
    const header = /^\s*P1\s+(\d{1,9})\s+(\d{1,9})(?!\S)/.exec(start);
    if (!header) {
      const remedy = "A plain PBM starts with P1, its width and its height.";
      throw new LifeError("input", "the PBM has no header", remedy, { line: 1, column: 1 });
    }
    const width = Number(header[1]);
    const height = Number(header[2]);
    const warnings: string[] = [];
    const scan = (sink: RunSink) => {
      const liveDigit = isLightAlive(liveMark) ? "0" : "1";
      let livePixels = 0;
      const nextPictureLine = scanPixels(text, header[0].length, width * height, (pixel, digit) => {
        if (digit !== liveDigit) return;
        sink(pixel % width, Math.floor(pixel / width), 1, 1);
        livePixels++;
      });
      warnings.push(...livePixelWarnings(livePixels, { width, height }, liveMark));
      if (nextPictureLine !== undefined) warnings.push(firstOnlyWarning(nextPictureLine));
      return height;
    };
    return { format: "pbm", pictureSize: { width, height }, scan, warnings };
  },
};

/** Replaces comments with spaces, so that every offset stays the same. */
function blankOutComments(text: string): string {
  return text.replace(/#.*/g, (comment) => " ".repeat(comment.length));
}

/**
 * Visits the `count` pixels that start at the offset `from`. If another picture follows them, this
 * returns the line on which it starts.
 */
function scanPixels(
  text: string,
  from: number,
  count: number,
  visit: (pixel: number, digit: string) => void,
): number | undefined {
  let pixels = 0;
  for (const { text: row, number: line, offset } of splitLines(text)) {
    for (let at = Math.max(0, from - offset); at < row.length && row[at] !== "#"; at++) {
      const character = row[at]!;
      if (character !== "0" && character !== "1") {
        if (character.trim() === "") continue;
        if (pixels === count) return line;
        const error = unexpectedCharacter(row, at, "the PBM", "Its pixels are 0 and 1.");
        throw withPlace(error, { line, column: at + 1 });
      }
      if (pixels === count) throw wrongPixelCount("more than", count, line);
      visit(pixels++, character);
    }
  }
  if (pixels < count) throw wrongPixelCount(`${withCommas(pixels)} of`, count, undefined);
  return undefined;
}

function wrongPixelCount(howMany: string, count: number, line: number | undefined): LifeError {
  const problem = `the PBM has ${howMany} the ${withCommas(count)} pixels that its header gives`;
  return new LifeError("input", problem, "Mend its width and height, or save it again.", { line });
}
