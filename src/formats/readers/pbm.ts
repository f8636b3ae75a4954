// Netpbm's plain bitmap: P1, a width, a height, then a digit a pixel with 1 for black.
import { LifeError, withPlace } from "../../core/errors.js";
import { withCommas } from "../../core/text.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";
import { isLightAlive, livePixelWarnings } from "../picture/live-pixels.js";

export const pbm: Reader = {
  recognises: ({ body }) =>
    /^P1(\s+\d+\s+\d+(\s|$))/.test(uncommented(body.slice(0, 3).join("\n"))),

  read(text, { liveMark }) {
    const header = /^\s*P1\s+(\d{1,9})\s+(\d{1,9})(?!\S)/.exec(uncommented(text.slice(0, 20_000)));
    if (!header) {
      const remedy = "A plain PBM starts with P1, its width and its height.";
      throw new LifeError("input", "the PBM has no header", remedy, { line: 1, column: 1 });
    }
    const [width, height] = [Number(header[1]), Number(header[2])];
    const warnings: string[] = [];
    const scan = (sink: RunSink) => {
      const live = isLightAlive(liveMark) ? "0" : "1";
      let alive = 0;
      const next = scanPixels(text, header[0].length, width * height, (pixel, digit) => {
        if (digit !== live) return;
        sink(pixel % width, Math.floor(pixel / width), 1, 1);
        alive++;
      });
      warnings.push(...livePixelWarnings(alive, { width, height }, liveMark));
      if (next !== undefined) warnings.push(firstOnlyWarning(next));
      return height;
    };
    return { format: "pbm", pixels: { width, height }, scan, warnings };
  },
};

/** Comments become blanks, so that every offset stays the same. */
function uncommented(text: string): string {
  return text.replace(/#.*/g, (comment) => " ".repeat(comment.length));
}

/** Returns the line on which another picture starts, if one does. */
function scanPixels(
  text: string,
  from: number,
  count: number,
  visit: (pixel: number, digit: string) => void,
) {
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
      if (pixels === count) throw wrongCount("more than", count, line);
      visit(pixels++, character);
    }
  }
  if (pixels < count) throw wrongCount(`${withCommas(pixels)} of`, count, undefined);
  return undefined;
}

function wrongCount(has: string, count: number, line: number | undefined): LifeError {
  const problem = `the PBM has ${has} the ${withCommas(count)} pixels that its header gives`;
  return new LifeError("input", problem, "Mend its width and height, or save it again.", { line });
}
