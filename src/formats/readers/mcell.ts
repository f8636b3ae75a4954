// Mirek's Cellebration: keyword lines, with the cells run-length encoded in those that start with #L.
import { LifeError, withPlace } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { type Line, splitLines, unexpectedCharacter } from "../common/lines.js";
import type { ParsedPattern, Reader, RunSink } from "../common/reader.js";

const GAMES = ["life", "generations", "larger than life"];
const CELLS = /^\s*#L(?=\s|$)/;
const RUN = /(\d{0,15})\s*(?:([.$])|([a-j]?)([A-X]))\s*|(\d{1,15})\s*$/y;
const LETTERS = 24;

export const mcell: Reader = {
  recognises: ({ comments }) => comments.some((line) => /^#MCell\b/i.test(line)),

  read(text) {
    const keys = new Map<string, Line>();
    for (const line of splitLines(text)) {
      const [, key, value] = /^#(GAME|RULE|BOARD|WRAP|GOLLY)\s+(.+)/.exec(line.text.trim()) ?? [];
      if (key && !keys.has(key)) keys.set(key, { ...line, text: value! });
    }
    const [, width, height] = /^(\d+)x(\d+)/.exec(keys.get("BOARD")?.text ?? "") ?? [];
    const suffix = width ? `:${keys.get("WRAP")?.text === "1" ? "T" : "P"}${width},${height}` : "";
    // Golly goes by whichever of the two comes first.
    const [key, rule] = [...keys].find(([name]) => name === "RULE" || name === "GOLLY") ?? [];
    const ruleText = rule?.text ?? "Life";
    return {
      format: "mcell",
      rule: {
        text: ruleText.includes(":") ? ruleText : ruleText + suffix,
        place: { line: rule?.number },
        refusal: key === "GOLLY" ? undefined : refusalOf(keys.get("GAME"), keys.get("GOLLY")),
      },
      golly: { isCentred: true },
      // MCell can colour live cells by their age, and saves those colours as states.
      spareStatesLive: true,
      scan: (sink) => scanCells(text, sink),
    } satisfies ParsedPattern;
  },
};

function refusalOf(game: Line | undefined, golly: Line | undefined): LifeError | undefined {
  if (!game || GAMES.includes(game.text.toLowerCase())) return undefined;
  const what = /^rules? table/i.test(game.text)
    ? "MCell rule tables are"
    : `MCell's game ${quoted(game.text)} is`;
  const remedy = /^[\w-]{1,60}$/.test(golly?.text ?? "")
    ? `The file says that Golly runs it as ${golly!.text}, so add --rule ${golly!.text}.`
    : "Life, Generations and Larger than Life are. Give the rule in another form with --rule.";
  return new LifeError("input", `${what} not supported`, remedy, { line: game.number });
}

function scanCells(text: string, sink: RunSink): number {
  let [x, y] = [0, 0];
  /** A line may end between a count and its letter. */
  let carried = "";
  for (const { text: whole, number: line } of splitLines(text)) {
    if (!CELLS.test(whole)) continue;
    const end = whole.trimEnd().length;
    let at = /^\s*#L\s*/.exec(whole)![0].length;
    try {
      for (; at < end; at = RUN.lastIndex) {
        RUN.lastIndex = at;
        const [found, count, sign, prefix, letter, last] = RUN.exec(whole) ?? [];
        if (!found) {
          while (at < end - 1 && /\d/.test(whole[at]!)) at++;
          throw unexpectedCharacter(
            whole,
            at,
            "the MCell cells",
            "They have counts, . (dead), A to X (states) and $ (next row).",
          );
        }
        const length = Math.max(1, Number(carried + count));
        carried = last ?? "";
        if (sign === "$") [x, y] = [0, y + length];
        else if (!last) {
          const page = prefix ? prefix.charCodeAt(0) - 96 : 0;
          if (letter) sink(x, y, length, page * LETTERS + letter.charCodeAt(0) - 64);
          x += length;
        }
      }
    } catch (error) {
      throw withPlace(error, { line, column: at + 1 });
    }
  }
  return y + (x > 0 ? 1 : 0);
}
