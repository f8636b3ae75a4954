import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import type { Box, Point } from "../core/geometry.js";
import { inputTooLarge, LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import type { System } from "../core/system.js";
import { printable } from "../core/text.js";
import { DEFAULT_RULE, parseGridSuffix } from "../rules/families.js";
import { alternates } from "../rules/rule.js";
import type { BoundedGrid } from "../rules/topology.js";
import { findRuleInComments, findScriptWarnings } from "./common/comments.js";
import type { ParsedPattern } from "./common/reader.js";
import { decodePatternText, gunzipIfNeeded, normaliseLines, refuseMarkup } from "./decode.js";
import { type FoundRule, resolveRule, resolveRuleOption, type RuleFinder } from "./find-rule.js";
import { type InputName, isRecognised, parsePicture, parseText } from "./inputs.js";
import { parsePaste } from "./paste/index.js";
import { shrinkPicture } from "./picture/shrink.js";
import { buildCellsForRule, type StateOptions } from "./states.js";

export interface ReadOptions extends StateOptions {
  /** For a pattern that gives no name of its own. */
  name: string;
  inputFormat?: InputName;
  liveMark?: string;
  /** In cells, for a picture or words. */
  width?: number;
  ruleFinder?: RuleFinder;
}

const LONGEST_NAME = 200;

export async function readPattern(
  source: Uint8Array | string,
  options: ReadOptions,
  { system, scheduler }: { system: System; scheduler: Scheduler },
): Promise<Pattern> {
  if (source.length > LIMITS.inputBytes) throw inputTooLarge();
  const content = typeof source === "string" ? source : await gunzipIfNeeded(source, system);
  const picture =
    typeof content !== "string" &&
    (await parsePicture(content, options.inputFormat, options.liveMark, system, scheduler));
  if (picture) return patternOf(picture, options);
  const text =
    typeof content === "string" ? normaliseLines(content) : decodePatternText(content, scheduler);
  return readText(text, options, scheduler);
}

async function readText(
  text: string,
  options: ReadOptions,
  scheduler: Scheduler,
): Promise<Pattern> {
  const { inputFormat, liveMark } = options;
  if (!inputFormat) refuseMarkup(text);
  const paste = parsePaste(text, isRecognised);
  const draft = await parseText(paste.pattern, inputFormat, liveMark, scheduler);
  draft.pastedRules = [...paste.rules, ...(draft.pastedRules ?? [])];
  const warnings = [...paste.warnings, ...findScriptWarnings(text)];

  // A pattern that names no rule takes one from its comments, or else the one that came with it.
  if (!draft.rule && !options.rule) {
    const noted = findRuleInComments(paste.outsideRules, draft.endLine);
    const [pasted] = draft.pastedRules;
    draft.rule = noted.rule ?? (pasted && { text: pasted.name, place: { line: pasted.line } });
    if (!pasted) warnings.push(...(noted.warnings ?? []));
  }
  return patternOf(draft, options, warnings);
}

/** The words that follow `text:`. */
export async function createWordsPattern(
  words: string,
  options: ReadOptions,
  scheduler: Scheduler,
): Promise<Pattern> {
  const { typesetWords: wordsDraft } = await import("./words.js");
  const pattern = await patternOf(wordsDraft(words, options.width, scheduler), options);
  return { ...pattern, corner: { r: 1, c: 1 } };
}

async function patternOf(
  found: ParsedPattern,
  options: ReadOptions,
  noted: string[] = [],
): Promise<Pattern> {
  const draft = shrinkPicture(found, options.width ?? Infinity);
  // The rule is read before the cells, so that a huge pattern in an unsupported rule is told the
  // rule.
  const { rule: plain, grid: ownGrid, isFilesGrid, warning } = await ruleOf(draft, options);
  const warnings = new Set(warning ? [...noted, warning] : noted);
  const { rule, cells, box, rows } = buildCellsForRule(plain, draft, options, warnings);
  return {
    name: printable((draft.name ?? options.name).slice(0, LONGEST_NAME)).trim(),
    format: draft.format,
    rule: draft.golly?.startsOdd && alternates(rule) ? { ...rule, startsOdd: true } : rule,
    cells,
    size: { width: box.width, height: box.height },
    corner:
      rows === undefined
        ? { r: 1 - box.y - box.height, c: box.x }
        : { r: rows - box.y - box.height + 1, c: box.x + 1 },
    isSoup: false,
    ownGrid,
    ownGridAt: ownGrid && isFilesGrid ? gollyPlacement(draft, ownGrid, box) : undefined,
    warnings: [...new Set([...(draft.warnings ?? []), ...warnings])],
  };
}

/** An overriding rule keeps the file's bounded grid, unless it has one of its own. */
async function ruleOf(
  { rule: written, pastedRules }: ParsedPattern,
  { rule: override, ruleFinder: shelf }: ReadOptions,
): Promise<FoundRule & { isFilesGrid: boolean }> {
  const given =
    override === undefined ? undefined : await resolveRuleOption(override, shelf, pastedRules);
  if (given?.grid) return { ...given, isFilesGrid: false };
  try {
    if (given)
      return {
        ...given,
        grid: parseGridSuffix(written?.text ?? "", given.rule),
        isFilesGrid: true,
      };
    if (written?.refusal) throw written.refusal;
    return {
      ...(await resolveRule(written?.text ?? DEFAULT_RULE, "input", shelf, pastedRules)),
      isFilesGrid: true,
    };
  } catch (error) {
    // An error in a rule file has its own place.
    throw error instanceof LifeError && error.place.line === undefined && !error.place.file
      ? error.at(written?.place ?? {})
      : error;
  }
}

/** Golly centres the header's box on the grid, unless the file gives a position or is MCell's. */
function gollyPlacement({ golly }: ParsedPattern, grid: BoundedGrid, box: Box): Point | undefined {
  if (!golly) return undefined;
  if (golly.isCentred) {
    const spare = (side: "width" | "height") => Math.max(0, (grid[side] + 1 - box[side]) >> 1);
    return { x: -box.x - spare("width"), y: -box.y - spare("height") };
  }
  const { position, header = { width: 0, height: 0 } } = golly;
  const fits = (side: "width" | "height") =>
    header[side] > 0 && header[side] <= (grid[side] || Infinity);
  const half = (length: number) => Math.floor(length / 2);
  const centred = { x: -half(header.width), y: -half(header.height) };
  const topLeft = { x: -half(grid.width), y: -half(grid.height) };
  const start = position ?? (fits("width") && fits("height") ? centred : topLeft);
  return { x: topLeft.x - start.x - box.x, y: topLeft.y - start.y - box.y };
}
