import type { Pattern } from "../cells/pattern.js";
import { LifeError, located } from "../core/errors.js";
import type { Box, Point } from "../core/geometry.js";
import { inputTooLarge, LIMITS } from "../core/limits.js";
import { Pacer } from "../core/pacer.js";
import { printable } from "../core/text.js";
import type { BoundedGrid } from "../rules/bounded-grid.js";
import { hasMarkers, WALL_STATE } from "../rules/history.js";
import { DEFAULT_RULE, gridOfRule, parseRule } from "../rules/families.js";
import type { Rule } from "../rules/rule.js";
import { assemble } from "./assemble.js";
import { ruleInComments } from "./comment-rule.js";
import { decodeText, tidyLines, unzipped } from "./decode.js";
import type { Draft, StateMap } from "./reader/reader.js";
import { draftOf, type InputName, pictureDraftOf } from "./inputs.js";
import { shrunk } from "./picture/shrink.js";

export interface ReadOptions {
  /** For a pattern that gives no name of its own. */
  name: string;
  inputFormat?: InputName;
  liveMark?: string;
  /** In cells, for a picture or words. */
  width?: number;
  rule?: string;
}

const LONGEST_NAME = 200;

export async function readPattern(
  source: Uint8Array | string,
  options: ReadOptions,
  pacer = new Pacer(),
): Promise<Pattern> {
  if (source.length > LIMITS.inputBytes) throw inputTooLarge();
  const content = typeof source === "string" ? source : await unzipped(source);
  const picture =
    typeof content !== "string" && (await pictureDraftOf(content, options.inputFormat, pacer));
  if (picture) return patternOf(picture, options);
  const text = typeof content === "string" ? tidyLines(content) : decodeText(content, pacer);
  const draft = await draftOf(text, options.inputFormat, options.liveMark, pacer);
  const noted = (draft.rule ?? options.rule) ? {} : ruleInComments(text, draft.endLine);
  draft.rule ??= noted.rule;
  return patternOf(draft, options, noted.warnings);
}

/** The words that follow `text:`. */
export async function spellPattern(
  words: string,
  options: ReadOptions,
  pacer: Pacer,
): Promise<Pattern> {
  const { wordsDraft } = await import("./words.js");
  const pattern = patternOf(wordsDraft(words, options.width, pacer), options);
  return { ...pattern, corner: { r: 1, c: 1 } };
}

function patternOf(found: Draft, options: ReadOptions, noted: string[] = []): Pattern {
  const draft = shrunk(found, options.width ?? Infinity);
  // The rule is read before the cells, so that a huge pattern in an unsupported rule is told the
  // rule.
  const { rule, grid: ownGrid, isFilesGrid } = ruleOf(draft, options.rule);
  const warnings = new Set(noted);
  const { cells, box, rows } = assemble(
    draft,
    rule.states,
    stateMap(draft, rule, options, warnings),
  );
  return {
    name: printable((draft.name ?? options.name).slice(0, LONGEST_NAME)).trim(),
    format: draft.format,
    rule,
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
function ruleOf({ rule: written }: Draft, override: string | undefined) {
  try {
    const { rule, grid } = parseRule(override ?? written?.text ?? DEFAULT_RULE);
    if (override === undefined || grid) return { rule, grid, isFilesGrid: override === undefined };
    return { rule, grid: gridOfRule(written?.text ?? ""), isFilesGrid: true };
  } catch (error) {
    throw located(error, written?.place ?? {});
  }
}

function stateMap(draft: Draft, rule: Rule, options: ReadOptions, warnings: Set<string>): StateMap {
  const ruleTexts = [draft.rule?.text, options.rule];
  if (ruleTexts.some((text) => text !== undefined && hasMarkers(text))) {
    return (state) => {
      if (state === WALL_STATE) warnings.add("LifeHistory's walls (state 6) are run as dead cells");
      return state === 0 ? 0 : state % 2 || undefined;
    };
  }
  const isOverridden = draft.rule !== undefined && options.rule !== undefined;
  const dropped = `states that ${rule.name} lacks are taken as dead`;
  return (state) => {
    if (state < rule.states) return state;
    if (isOverridden) return void warnings.add(dropped);
    throw new LifeError(
      "input",
      `state ${state} does not exist in rule ${rule.name}, whose states are 0 to ${rule.states - 1}`,
      "Mend the cell, or name the pattern's rule with --rule.",
    );
  };
}

/** Golly centres the header's box on the grid, unless the file gives a position. */
function gollyPlacement({ golly }: Draft, grid: BoundedGrid, box: Box): Point | undefined {
  if (!golly) return undefined;
  const { position, header = { width: 0, height: 0 } } = golly;
  const fits = (side: "width" | "height") =>
    header[side] > 0 && header[side] <= (grid[side] || Infinity);
  const half = (length: number) => Math.floor(length / 2);
  const centred = { x: -half(header.width), y: -half(header.height) };
  const topLeft = { x: -half(grid.width), y: -half(grid.height) };
  const start = position ?? (fits("width") && fits("height") ? centred : topLeft);
  return { x: topLeft.x - start.x - box.x, y: topLeft.y - start.y - box.y };
}
