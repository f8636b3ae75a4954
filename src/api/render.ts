import { checkFormat } from "../app/advice/format.js";
import { chosenOutputOf } from "../app/chosen.js";
import { comparisonOf, lineupOf, type Showing } from "../app/comparison.js";
import type { Hooks, Platform } from "../app/context.js";
import { ruleList } from "../app/options/kinds.js";
import type { Options } from "../app/options/options.js";
import { readValue } from "../app/options/settings.js";
import { joinChunks } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { contextOf, settingsOf } from "./arguments.js";
import { inputOf, type PatternLike, requestOf } from "./pattern.js";

export interface CompareOptions extends Options {
  /** Every pattern runs under each. */
  rules?: readonly string[];
}

/** The bytes of one file: a GIF, unless `format` says otherwise. */
export async function render(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Uint8Array> {
  return bytesOf(platform, requestOf(platform, pattern, options), hooks);
}

/** The bytes of a picture of patterns or rules side by side. */
export async function compare(
  platform: Platform,
  patterns: readonly PatternLike[],
  options: CompareOptions = {},
  hooks: Hooks = {},
): Promise<Uint8Array> {
  return bytesOf(platform, comparisonFor(platform, patterns, options), hooks);
}

export function comparisonFor(
  platform: Platform,
  patterns: readonly PatternLike[],
  options: CompareOptions,
): Showing {
  if (!Array.isArray(patterns) || patterns.length === 0)
    throw new LifeError(
      "usage",
      "there is no list of patterns",
      'Give one such as ["glider", "lwss"].',
    );
  const settings = settingsOf(platform, options, ["rules"]);
  const rules = options.rules === undefined ? [] : readValue(ruleList, options.rules, "rules");
  const inputs = Array.from(patterns, (pattern: PatternLike) =>
    inputOf(platform, pattern, settings, rules.length > 0 ? rules : undefined),
  );
  return comparisonOf(inputs, rules, settings);
}

async function bytesOf(platform: Platform, showing: Showing, hooks: Hooks): Promise<Uint8Array> {
  const { settings } = showing;
  const { format = "gif" } = settings;
  const context = contextOf(platform, hooks);
  const lineup = await lineupOf(showing, context);
  if (format === "frames") {
    const remedy = `Use ${showing.compared ? "compareToFile" : "renderToFile"} with a folder.`;
    throw new LifeError("usage", "PNG frames are many files, not one", remedy);
  }
  checkFormat(format, showing);
  const { output } = await chosenOutputOf(lineup, format, settings, context);
  return joinChunks(output.chunks);
}
