import { type JSONVisitor, visit } from "jsonc-parser";
import { LifeError, type Place } from "../../core/errors.js";

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 adds a position or a piece of the text to its message, in a way that varies with Node.
    const cause = (error as Error).message.replace(
      /( in JSON)? at position .*|, (\.\.\.)?".*/s,
      "",
    );
    const remedy = "Look for a missing or extra comma, quote or bracket. JSON has no comments.";
    throw new LifeError("input", `this is not valid JSON: ${cause}`, remedy, placeOfMistake(text));
  }
}

function placeOfMistake(text: string): Place | undefined {
  let first: Place | undefined;
  const onError: JSONVisitor["onError"] = (_code, _offset, _length, line, column) => {
    first ??= { line: line + 1, column: column + 1 };
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Thousands of nested brackets overflow its stack.
  }
  return first;
}
