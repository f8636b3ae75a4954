import { LifeError } from "../../core/errors.js";
import { type Line, splitLines } from "../common/lines.js";

export interface Section {
  /** Its line that starts with @. */
  heading: Line;
  /** They are trimmed, and none is empty or has a comment. */
  lines(): Iterable<Line>;
}

/** By name, in the file's order. As in Golly, only the first of each name counts. */
export function splitSections(text: string, firstLine = 1): Map<string, Section> {
  const sections = new Map<string, Section>();
  for (const line of splitLines(text)) {
    const name = /^\s{0,20}@([A-Z]+)\b/.exec(line.text)?.[1];
    if (!name || sections.has(name)) continue;
    const heading = { ...line, number: line.number + firstLine - 1 };
    sections.set(name, { heading, lines: () => below(heading, text) });
  }
  return sections;
}

function* below(heading: Line, text: string): Generator<Line> {
  for (const line of splitLines(text.slice(heading.offset))) {
    const content = line.text.split("#", 1)[0]!.trim();
    if (line.number === 1 || content === "") continue;
    if (content.startsWith("@")) return;
    yield { ...line, text: content, number: heading.number + line.number - 1 };
  }
}

export function ruleFileError(line: Line, problem: string, remedy: string): LifeError {
  return new LifeError("input", problem, remedy, { line: Math.max(1, line.number) });
}
