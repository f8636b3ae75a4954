import { LifeError } from "../core/errors.js";

const VIA_GOLLY = "Open it in Golly and save it as RLE.";

/** What people hand over by mistake, or in a format that is left to Golly. */
const FOREIGN: [start: RegExp, problem: string, remedy: string][] = [
  [/^#MCell/i, "the MCell format is not supported", VIA_GOLLY],
  [/^(!.*\n)*\s*(-?\d+k)?(-?\d+h)?@!/, "the dblife format is not supported", VIA_GOLLY],
  [
    /^(!.*\n)+[.oO*\n]*\d+[.oO*][\d.oO*]*(\n[\d.oO*\n]*)?(\n!|$)/,
    "the dblife format is not supported",
    VIA_GOLLY,
  ],
  [/^\{\\rtf/, "this is a rich text (RTF) file", "Save it again as plain text."],
  [/^@RULE/, "this is a rule table, not a pattern", "Rule tables need Golly."],
  [
    /^(<!--|<!doctype|<\?xml|<html|<head|<body)/i,
    "this is an HTML page, not a pattern",
    "The download may have failed: fetch the raw file again.",
  ],
];

export function refuseForeign(text: string): void {
  const start = text.slice(0, 20_000).replaceAll("\r", "").trimStart();
  const found = FOREIGN.find(([pattern]) => pattern.test(start));
  if (found) throw new LifeError("input", found[1], found[2], { line: 1, column: 1 });
}
