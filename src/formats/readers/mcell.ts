// Reads the format of MCell (Mirek's Cellebration). Each line starts with a keyword, and the #L
// lines hold the cells, run-length encoded:
//
//     #MCell 4.20
//     #GAME Generations
//     #RULE 345/2/4
//     #L 2AC.B$3A       . is dead, A to X are states 1 to 24, and $ ends a row
//
// A prefix from a to j adds a multiple of 24 to the state, so aA is state 25.
import { LifeError, withPlace } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { type Line, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { Reader, RunSink } from "../common/reader.js";

/** MCell calls a family of rules a game. */
const SUPPORTED_GAMES = ["life", "generations", "larger than life"];
const CELLS_LINE = /^\s*#L(?=\s|$)/;
/** Matches a count followed by . or $ or a state, or else a count that ends the line. */
const RUN = /(\d{0,15})\s*(?:([.$])|([a-j]?)([A-X]))\s*|(\d{1,15})\s*$/y;
const STATES_PER_PREFIX = 24;
const UPPER_A = "A".charCodeAt(0);
const LOWER_A = "a".charCodeAt(0);
const CELLS_REMEDY = "They have counts, . (dead), A to X (states) and $ (next row).";

export const mcell: Reader = {
  recognises: ({ comments }) => comments.some((line) => /^#MCell\b/i.test(line)),

  read(text) {
    const settings = readSettings(text);
    const [, width, height] = /^(\d+)x(\d+)/.exec(settings.get("BOARD")?.text ?? "") ?? [];
    const topology = settings.get("WRAP")?.text === "1" ? "T" : "P";
    const gridSuffix = width ? `:${topology}${width},${height}` : "";
    // Golly goes by whichever of #RULE and #GOLLY comes first.
    const [ruleKey, rule] = [...settings].find(([key]) => key === "RULE" || key === "GOLLY") ?? [];
    const ruleText = rule?.text ?? "Life";
    return {
      format: "mcell",
      rule: {
        text: ruleText.includes(":") ? ruleText : ruleText + gridSuffix,
        place: { line: rule?.number },
        unsupportedError: ruleKey === "GOLLY" ? undefined : findUnsupportedGame(settings),
      },
      golly: { isCentred: true },
      // MCell can colour live cells by their age, and saves those colours as states.
      treatsExtraStatesAsAlive: true,
      scan: (sink) => scanCells(text, sink),
    };
  },
};

/** Maps each keyword to its first line, in the file's order. A line's `text` is just the value. */
function readSettings(text: string): Map<string, Line> {
  const settings = new Map<string, Line>();
  for (const line of splitLines(text)) {
    const [, key, value] = /^#(GAME|RULE|BOARD|WRAP|GOLLY)\s+(.+)/.exec(line.text.trim()) ?? [];
    if (key && !settings.has(key)) settings.set(key, { ...line, text: value! });
  }
  return settings;
}

/** Returns the error for a game that we cannot run, or undefined if we can. */
function findUnsupportedGame(settings: Map<string, Line>): LifeError | undefined {
  const game = settings.get("GAME");
  if (!game || SUPPORTED_GAMES.includes(game.text.toLowerCase())) return undefined;
  const subject = /^rules? table/i.test(game.text)
    ? "MCell rule tables are"
    : `MCell's game ${quoted(game.text)} is`;
  const gollyRule = settings.get("GOLLY")?.text ?? "";
  const remedy = /^[\w-]{1,60}$/.test(gollyRule)
    ? `The file says that Golly runs it as ${gollyRule}, so add --rule ${gollyRule}.`
    : "Life, Generations and Larger than Life are. Give the rule in another form with --rule.";
  return new LifeError("input", `${subject} not supported`, remedy, { line: game.number });
}

function scanCells(text: string, sink: RunSink): number {
  let x = 0;
  let y = 0;
  // A line may end between a count and its letter. These are the digits left from the last line.
  let carriedDigits = "";
  for (const { text: lineText, number: line } of splitLines(text)) {
    if (!CELLS_LINE.test(lineText)) continue;
    const end = lineText.trimEnd().length;
    let at = /^\s*#L\s*/.exec(lineText)![0].length;
    try {
      for (; at < end; at = RUN.lastIndex) {
        RUN.lastIndex = at;
        const [run, count, sign, prefix, letter, trailingDigits] = RUN.exec(lineText) ?? [];
        if (!run) {
          // The error points past any count, at the character that is wrong.
          while (at < end - 1 && /\d/.test(lineText[at]!)) at++;
          throw unexpectedCharacter(lineText, at, "the MCell cells", CELLS_REMEDY);
        }
        const length = Math.max(1, Number(carriedDigits + count));
        carriedDigits = trailingDigits ?? "";
        if (sign === "$") {
          x = 0;
          y += length;
        } else if (!trailingDigits) {
          if (letter) sink(x, y, length, decodeState(prefix, letter));
          x += length;
        }
      }
    } catch (error) {
      throw withPlace(error, { line, column: at + 1 });
    }
  }
  return y + (x > 0 ? 1 : 0);
}

function decodeState(prefix: string | undefined, letter: string): number {
  const multiple = prefix ? prefix.charCodeAt(0) - LOWER_A + 1 : 0;
  return multiple * STATES_PER_PREFIX + letter.charCodeAt(0) - UPPER_A + 1;
}
