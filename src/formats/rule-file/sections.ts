// Splits a rule file into its sections, each of which starts with a line such as "@TABLE".
import { LifeError } from "../../core/errors.js";
import { type Line, splitLines } from "../common/lines.js";

export interface Section {
  /** The line that starts with @. */
  heading: Line;
  /** Yields the lines below the heading, trimmed and without comments. Empty lines are skipped. */
  lines(): Iterable<Line>;
}

/**
 * Returns the sections by name, in the file's order. As in Golly, only the first section of each
 * name counts. `firstLine` is the number to give to the text's first line.
 */
export function splitSections(text: string, firstLine = 1): Map<string, Section> {
  const sections = new Map<string, Section>();
  for (const line of splitLines(text)) {
    const name = /^\s{0,20}@([A-Z]+)\b/.exec(line.text)?.[1];
    if (!name || sections.has(name)) continue;
    const heading = { ...line, number: line.number + firstLine - 1 };
    sections.set(name, { heading, lines: () => readSectionLines(heading, text) });
  }
  return sections;
}

function* readSectionLines(heading: Line, text: string): Generator<Line> {
  for (const line of splitLines(text.slice(heading.offset))) {
    const content = line.text.split("#", 1)[0]!.trim();
    if (line.number === 1 || content === "") continue;
    if (content.startsWith("@")) return;
    yield { ...line, text: content, number: heading.number + line.number - 1 };
  }
}

export function ruleFileError(line: Line, problem: string, remedy: string): LifeError {
  // The headings that we add to a .table or .tree file have line numbers below 1.
  return new LifeError("input", problem, remedy, { line: Math.max(1, line.number) });
}
