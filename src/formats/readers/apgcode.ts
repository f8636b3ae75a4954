// Reads an apgcode: Catagolue's name for a still life (xs), an oscillator (xp) or a spaceship (xq).
//
// The part after the underscore is in extended Wechsler format. The pattern is cut into strips five
// cells high. Each of the characters 0-9 and a-v is a number in base 32 that gives one column of a
// strip, with its lowest bit at the top. So xq4_153 is a glider:
//
//     1 5 3
//     O O O    bit 0
//     . . O    bit 1
//     . O .    bit 2
//
// w stands for two empty columns and x for three. y and the base-36 digit after it stand for four
// more than that digit. z starts the next strip.
import { LifeError } from "../../core/errors.js";
import { firstOnlyWarning } from "../common/first-pattern.js";
import { splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";

const STRIP_HEIGHT = 5;
const REMEDY = "An apgcode has digits and small letters after its _, as in xq4_153.";

export function isApgcode(text: string): boolean {
  return /^x[spq]\d+_[^\s./\\]*$/.test(text);
}

export const apgcode: Reader = {
  recognises: ({ body }) => body.length > 0 && body.every(isApgcode),

  read(text) {
    const [first, second] = findCodes(text);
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

function* findCodes(text: string): Generator<{ code: string; line: number }> {
  for (const line of splitLines(text)) {
    const code = /^\s*(x[spq]\d+_\S+)/.exec(line.text)?.[1];
    if (code) yield { code, line: line.number };
  }
}

function scanStrips(code: string, sink: RunSink): number {
  let x = 0;
  let stripTop = 0;
  let rows = 0;
  for (let at = code.indexOf("_") + 1; at < code.length; at++) {
    if (code[at] === "z") {
      x = 0;
      stripTop += STRIP_HEIGHT;
    } else if (code[at] === "y") x += 4 + readDigit(code, ++at);
    else if (code[at] === "x") x += 3;
    else if (code[at] === "w") x += 2;
    else {
      for (let bits = readDigit(code, at), y = stripTop; bits !== 0; bits >>= 1, y++) {
        if (bits & 1) sink(x, y, 1, 1);
        rows = Math.max(rows, y + 1);
      }
      x++;
    }
  }
  return rows;
}

function readDigit(code: string, at: number): number {
  if (/[0-9a-z]/.test(code[at] ?? "")) return parseInt(code[at]!, 36);
  // If the code ends in y, the error points at that y.
  const errorAt = Math.min(at, code.length - 1);
  const error = unexpectedCharacter(code, errorAt, "the apgcode", REMEDY);
  throw error.at({ line: 1, column: errorAt + 1 });
}
