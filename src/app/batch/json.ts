import { LifeError } from "../../core/errors.js";

/** JSON.parse, with the line and column of a mistake where the engine gives its position. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const lines = text.slice(0, positionOf(message, text)).split("\n");
    const place = { line: lines.length, column: lines.at(-1)!.length + 1 };
    const cause = message.replace(/( in JSON)? at position .*|, (\.\.\.)?".*/s, "");
    const remedy = "Look for a missing or extra comma, quote or bracket. JSON has no comments.";
    throw new LifeError("input", `this is not valid JSON: ${cause}`, remedy, place);
  }
}

/** For an unexpected token V8 gives no position, so the shortest start that has one is found. */
function positionOf(message: string, text: string): number {
  const stated = /at position (\d+)/.exec(message)?.[1];
  if (stated) return Number(stated);
  let [fine, wrong] = [0, text.length];
  while (wrong - fine > 1) {
    const middle = (fine + wrong) >> 1;
    if (hasUnexpectedToken(text.slice(0, middle))) wrong = middle;
    else fine = middle;
  }
  return fine;
}

function hasUnexpectedToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return (error as SyntaxError).message.startsWith("Unexpected token");
  }
}
