import { linesOf } from "./lines.js";
import type { Draft } from "./pattern.js";

/** The name and rule in the # lines that Life 1.05 and 1.06 share. */
export function readLifeComments(text: string): Pick<Draft, "name" | "rule"> {
  const found: Pick<Draft, "name" | "rule"> = {};
  for (const line of linesOf(text)) {
    if (!line.text.includes("#")) continue;
    const [, key, value] = /^#([NRrD])\s+(\S.*)/.exec(line.text.trim().slice(0, 500)) ?? [];
    if (value === undefined) continue;
    if (key === "N") found.name ??= value;
    else if (key === "D") found.name ??= /^Name:\s*(.+)/.exec(value)?.[1];
    // Xlife's "#R x y" is a position, not a rule.
    else if (!/^-?\d+\s+-?\d+$/.test(value))
      found.rule = { text: value, place: { line: line.number } };
  }
  return found;
}
