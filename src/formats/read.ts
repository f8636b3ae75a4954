// Reads a pattern from a file's content. The steps are:
//
//     decode.ts      unzips the bytes and decodes them to text, unless they are a picture
//     paste/         separates the pattern from any prose and rule files around it
//     inputs.ts      chooses a reader, which gives the metadata as a `ParsedPattern`
//     find-rule.ts   turns the file's rule, or --rule, into a `Rule`
//     states.ts      reads the cells, with their states converted to that rule's
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import type { Box, Point } from "../core/geometry.js";
import { inputTooLarge, LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import type { System } from "../core/system.js";
import { printable, quoted } from "../core/text.js";
import type { Font } from "../font/font.js";
import { DEFAULT_RULE, parseGridSuffix, tryParseRule, withoutGrid } from "../rules/families.js";
import { withoutHistorySuffix } from "../rules/history.js";
import { alternates, type Rule } from "../rules/rule.js";
import type { BoundedGrid } from "../rules/topology.js";
import { findRuleInComments, findScript } from "./common/comments.js";
import type { ParsedPattern } from "./common/reader.js";
import { decodePatternText, gunzipIfNeeded, normaliseLines, refuseMarkup } from "./decode.js";
import { type FoundRule, resolveRule, resolveRuleOption, type RuleFinder } from "./find-rule.js";
import { type InputName, isRecognised, parsePicture, parseText } from "./inputs.js";
import { parsePaste } from "./paste/index.js";
import { shrinkPicture } from "./picture/shrink.js";
import { buildCellsForRule, type StateOptions } from "./states.js";

export interface ReadOptions extends StateOptions {
  /** The name to use if the pattern has none of its own. */
  name: string;
  inputFormat?: InputName;
  liveMark?: string;
  /** The width in cells to which a picture is shrunk, or at which words are set. */
  width?: number;
  ruleFinder?: RuleFinder;
}

const MAX_NAME_LENGTH = 200;

export async function readPattern(
  source: Uint8Array | string,
  options: ReadOptions,
  { system, scheduler }: { system: System; scheduler: Scheduler },
): Promise<Pattern> {
  if (source.length > LIMITS.inputBytes) throw inputTooLarge();
  if (typeof source === "string") return readText(normaliseLines(source), options, scheduler);
  const { inputFormat, liveMark } = options;
  const bytes = await gunzipIfNeeded(source, system);
  const picture = await parsePicture(bytes, inputFormat, liveMark, system, scheduler);
  if (picture) return buildPattern(picture, options);
  return readText(decodePatternText(bytes, scheduler), options, scheduler);
}

async function readText(
  text: string,
  options: ReadOptions,
  scheduler: Scheduler,
): Promise<Pattern> {
  const { inputFormat, liveMark } = options;
  if (!inputFormat) refuseMarkup(text);
  const paste = parsePaste(text, isRecognised);
  const parsed = await parseText(paste.pattern, inputFormat, liveMark, scheduler);
  parsed.pastedRules = [...paste.rules, ...(parsed.pastedRules ?? [])];
  const script = findScript(text);
  const warnings = [...paste.warnings, ...(script?.warning ? [script.warning] : [])];

  // A pattern that names no rule takes one from its comments, or else the first pasted rule file.
  if (!parsed.rule && !options.rule) {
    const comments = findRuleInComments(paste.textOutsideRules, parsed.endLine);
    const [pasted] = parsed.pastedRules;
    parsed.rule = comments.rule ?? (pasted && { text: pasted.name, place: { line: pasted.line } });
    if (!pasted) warnings.push(...(comments.warnings ?? []));
  }
  return { ...(await buildPattern(parsed, options, warnings)), script };
}

/** Makes the pattern for the source `text:WORDS`. */
export async function createWordsPattern(
  words: string,
  font: Font,
  options: ReadOptions,
  scheduler: Scheduler,
): Promise<Pattern> {
  const { typesetWords } = await import("./words.js");
  const pattern = await buildPattern(typesetWords(words, font, options.width, scheduler), options);
  return { ...pattern, corner: { r: 1, c: 1 } };
}

async function buildPattern(
  fullSize: ParsedPattern,
  options: ReadOptions,
  earlierWarnings: string[] = [],
): Promise<Pattern> {
  const parsed = shrinkPicture(fullSize, options.width ?? Infinity);
  // The rule is resolved before the cells are read, so that a huge pattern in an unsupported rule
  // gets the error about its rule.
  const { rule: baseRule, grid, isGridFromFile, warning } = await chooseRule(parsed, options);
  const warnings = new Set(warning ? [...earlierWarnings, warning] : earlierWarnings);
  const { rule, cells, box, rows } = buildCellsForRule(baseRule, parsed, options, warnings);
  return {
    name: printable((parsed.name ?? options.name).slice(0, MAX_NAME_LENGTH)).trim(),
    format: parsed.format,
    rule: parsed.golly?.startsOdd && alternates(rule) ? { ...rule, startsOdd: true } : rule,
    cells,
    size: { width: box.width, height: box.height },
    // A drawing's bottom-left cell is r 1, c 1. In the other formats, r is -y and c is x.
    corner:
      rows === undefined
        ? { r: 1 - box.y - box.height, c: box.x }
        : { r: rows - box.y - box.height + 1, c: box.x + 1 },
    topRow: rows,
    isSoup: false,
    ownGrid: grid,
    ownGridAt: grid && isGridFromFile ? placeGridLikeGolly(parsed, grid, box) : undefined,
    warnings: [...new Set([...(parsed.warnings ?? []), ...warnings])],
  };
}

/** --rule replaces the file's rule. The file's bounded grid stays, unless --rule gives one too. */
async function chooseRule(
  { rule: written, pastedRules }: ParsedPattern,
  { rule: option, ruleFinder, hostRule }: ReadOptions,
): Promise<FoundRule & { isGridFromFile: boolean }> {
  if (hostRule) {
    const warning = written && findOtherRuleWarning(written.text, hostRule);
    return { rule: hostRule, grid: undefined, isGridFromFile: false, warning };
  }
  const override =
    option === undefined ? undefined : await resolveRuleOption(option, ruleFinder, pastedRules);
  if (override?.grid) return { ...override, isGridFromFile: false };
  try {
    if (override) {
      const grid = parseGridSuffix(written?.text ?? "", override.rule);
      return { ...override, grid, isGridFromFile: true };
    }
    if (written?.unsupportedError) throw written.unsupportedError;
    const own = await resolveRule(written?.text ?? DEFAULT_RULE, "input", ruleFinder, pastedRules);
    return { ...own, isGridFromFile: true };
  } catch (error) {
    // An error inside a rule file has its own place. Any other points at the pattern's rule.
    throw error instanceof LifeError && error.place.line === undefined && !error.place.file
      ? error.at(written?.place ?? {})
      : error;
  }
}

/** Warns if an added pattern's file names a rule that is not the one it will be run under. */
function findOtherRuleWarning(written: string, hostRule: Rule): string | undefined {
  const standardName = (text: string) => {
    const name = withoutHistorySuffix(withoutGrid(text));
    return (tryParseRule(name)?.rule.name ?? name).toLowerCase();
  };
  if (standardName(written) === standardName(hostRule.name)) return undefined;
  return `its rule is ${quoted(written)}, but the main pattern's ${hostRule.name} holds`;
}

/**
 * Returns where Golly would have the grid's top-left cell, measured from the top left of `box`.
 *
 * Golly's grid is centred on its origin. A file that gives a position is put there. Otherwise the
 * box of the RLE header's size is centred if it fits, or else the pattern goes in the top-left
 * corner. An MCell file is centred by its cells.
 */
function placeGridLikeGolly(
  { golly }: ParsedPattern,
  grid: BoundedGrid,
  box: Box,
): Point | undefined {
  if (!golly) return undefined;
  if (golly.isCentred) {
    const margin = (side: "width" | "height") => Math.max(0, (grid[side] + 1 - box[side]) >> 1);
    return { x: -box.x - margin("width"), y: -box.y - margin("height") };
  }
  const { position, headerSize = { width: 0, height: 0 } } = golly;
  // A grid's side of 0 is unbounded.
  const fits = (side: "width" | "height") =>
    headerSize[side] > 0 && headerSize[side] <= (grid[side] || Infinity);
  const half = (length: number) => Math.floor(length / 2);
  const centred = { x: -half(headerSize.width), y: -half(headerSize.height) };
  const gridCorner = { x: -half(grid.width), y: -half(grid.height) };
  const fileOrigin = position ?? (fits("width") && fits("height") ? centred : gridCorner);
  return { x: gridCorner.x - fileOrigin.x - box.x, y: gridCorner.y - fileOrigin.y - box.y };
}
