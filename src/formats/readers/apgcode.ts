// Catagolue's names for still lifes, oscillators and spaceships, such as xq4_153.
import { LifeError } from "../../core/errors.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";

const STRIP_HEIGHT = 5;

export function isApgcode(text: string): boolean {
  return /^x[spq]\d+_[^\s./\\]*$/.test(text);
}

export const apgcode: Reader = {
  recognises: ({ body }) => body.length > 0 && body.every(isApgcode),

  read(text) {
    const [first, second] = codesIn(text);
    if (!first) throw new LifeError("input", "the apgcode has no cells", REMEDY);
    const warnings = second ? [firstOnlyWarning(second.line)] : [];
    return {
      format: "apgcode",
      name: first.code,
      warnings,
      scan: (sink) => scanStrips(first.code, sink),
    };
  },
};

const REMEDY = "An apgcode has digits and small letters after its _, as in xq4_153.";

function* codesIn(text: string): Generator<{ code: string; line: number }> {
  for (const line of splitLines(text)) {
    const code = /^\s*(x[spq]\d+_\S+)/.exec(line.text)?.[1];
    if (code) yield { code, line: line.number };
  }
}

function scanStrips(code: string, sink: RunSink): number {
  let [x, top, rows] = [0, 0, 0];
  const digitAt = (at: number) => {
    if (/[0-9a-z]/.test(code[at] ?? "")) return parseInt(code[at]!, 36);
    const wrong = Math.min(at, code.length - 1);
    throw unexpectedCharacter(code, wrong, "the apgcode", REMEDY).at({
      line: 1,
      column: wrong + 1,
    });
  };
  for (let at = code.indexOf("_") + 1; at < code.length; at++) {
    if (code[at] === "z") [x, top] = [0, top + STRIP_HEIGHT];
    else if (code[at] === "y") x += 4 + digitAt(++at);
    else if (code[at] === "x") x += 3;
    else if (code[at] === "w") x += 2;
    else {
      for (let column = digitAt(at), y = top; column !== 0; column >>= 1, y++) {
        if (column & 1) sink(x, y, 1, 1);
        rows = Math.max(rows, y + 1);
      }
      x++;
    }
  }
  return rows;
}
