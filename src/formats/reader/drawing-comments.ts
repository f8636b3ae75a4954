import { isComment, linesOf } from "./lines.js";
import type { Draft } from "./reader.js";

/** The name and the rule in the comments above a drawing. */
export function readDrawingComments(text: string): Pick<Draft, "name" | "rule"> {
  const found: Pick<Draft, "name" | "rule"> = {};
  for (const line of linesOf(text)) {
    const trimmed = line.text.trim();
    if (trimmed !== "" && !isComment(trimmed)) break;
    const [, key, value] = /^!\s?(name|rule)\s?:\s*(\S.*)/i.exec(trimmed.slice(0, 500)) ?? [];
    if (trimmed.startsWith("#N ")) found.name ??= trimmed.slice(3);
    else if (key?.toLowerCase() === "name") found.name ??= value;
    else if (key) found.rule ??= { text: value!, place: { line: line.number } };
  }
  return found;
}
