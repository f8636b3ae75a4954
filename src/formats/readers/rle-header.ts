import { LifeError } from "../../core/errors.js";
import type { Point, Size } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { isComment, type Line, parseKeyedComment, splitLines } from "../common/lines.js";
import type { ParsedPattern } from "../common/reader.js";

export interface RleHeader {
  name?: string;
  rule?: ParsedPattern["rule"];
  position?: Point;
  startsOdd?: boolean;
  size?: Size;
  /** Where the cells start: an offset into the text, its line's number and that line's offset. */
  body: { offset: number; line: number; lineOffset: number };
}

/** A body line may begin with x, but never holds an equals sign. Nor is x = [0 1 0] a header. */
export const HEADER_START = /^(?:x|y|rule)\s*=(?!\s*[\w.{}]*[[(])/i;

/** A rule that this cuts short is still over its limit, and so is refused. */
const LONGEST_HEADER = LIMITS.ruleLength + 200;

export function readRleHeader(text: string): RleHeader {
  const end = { offset: text.length, line: 1, lineOffset: 0 };
  const header: RleHeader = { body: end };
  let onlyPositionsSoFar = true;

  for (const line of splitLines(text)) {
    const trimmed = line.text.trim().slice(0, LONGEST_HEADER);
    if (trimmed === "") continue;
    onlyPositionsSoFar &&= trimmed.startsWith("#CXRLE");
    if (onlyPositionsSoFar) {
      const position = /Pos\s*=\s*(-?\d{1,15})\s*,\s*(-?\d{1,15})/.exec(trimmed);
      if (position) header.position = { x: Number(position[1]), y: Number(position[2]) };
      header.startsOdd ||= /Gen\s*=\s*\d*[13579]\b/.test(trimmed);
    } else if (isComment(trimmed)) {
      readComment(trimmed, line.number, header);
    } else {
      header.body = { offset: line.offset, line: line.number, lineOffset: line.offset };
      if (!HEADER_START.test(trimmed)) break;
      readKeys(line, header);
      readRuleBelow(text, header);
      break;
    }
  }
  return header;
}

function readComment(comment: string, line: number, header: RleHeader): void {
  const [, key, value] = parseKeyedComment(comment);
  if (key === "N") header.name ??= value;
  // #R is a position in RLE, but a rule in Life 1.05, and people mix them up.
  if (key === "r" || (key === "R" && /^\d*\/\d+$|^[bs]\d*\/[bs]\d*$/i.test(value!)))
    header.rule = { text: value!, place: { line } };
}

/** A rule on a line of its own between the header and the cells, unless one was given already. */
function readRuleBelow(text: string, header: RleHeader): void {
  const { offset, line: headerLine } = header.body;
  for (const { text: whole, number, offset: at } of splitLines(text.slice(offset))) {
    const trimmed = whole.trim().slice(0, LONGEST_HEADER);
    const line = headerLine + number - 1;
    const rule = /^(?:#r\s|#R\s(?=\d*\/)|rule\s*=)\s*(.+)/.exec(trimmed)?.[1];
    if (rule) header.rule ??= { text: rule, place: { line } };
    else if (trimmed !== "" && !trimmed.startsWith("#")) return;
    if (rule) header.body = { offset: offset + at + whole.length, line, lineOffset: offset + at };
  }
}

function readKeys({ text, number, offset }: Line, header: RleHeader): void {
  const head = text.slice(0, LONGEST_HEADER);
  // A chat window may have joined the lines, so that the cells start on the header's line.
  const joined = /(?<=[^\s=,]\s+)(?=[\d.boA-Xp-y]*[$!]|\d*[bo](?:\d*[bo])+\s+\S*[$!])/.exec(head);
  const keys = head.slice(0, joined?.index);
  header.body = {
    offset: offset + (joined?.index ?? text.length),
    line: number,
    lineOffset: offset,
  };

  const side = (key: string) => {
    const found = new RegExp(String.raw`(?<![a-z])${key}\s*=\s*([^\s,;]*)`, "i").exec(keys);
    if (!found || /^-?\d+$/.test(found[1]!)) return Math.max(0, Number(found?.[1] ?? 0));
    const remedy = "The header reads like: x = 3, y = 3, rule = B3/S23";
    const place = { line: number, column: found.index + 1 };
    throw new LifeError("input", `${key} in the RLE header is not a number`, remedy, place);
  };
  header.size = { width: side("x"), height: side("y") };

  // The rule may hold commas, so it runs to the next key or the end of the line. Anything after the
  // size that has no key is taken for the rule too, so that it is read or refused and never missed.
  const rule =
    /(rules?\s*[=:\s]\s*)(?!\s*=)(.*?)(?:[,;]\s*[a-z]+\s*=.*|\s#.*)?$/i.exec(keys) ??
    /(y\s*=\s*\d+[\s,;]+)([^\s,;#=][^=]*)$/i.exec(keys);
  const ruleText = rule?.[2]!.replace(/^["']|["',;\s]{1,9}$/g, "");
  if (rule && ruleText) {
    header.rule = {
      text: ruleText,
      place: { line: number, column: rule.index + rule[1]!.length + 1 },
    };
  }
}
