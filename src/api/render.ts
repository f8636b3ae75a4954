// The library's functions that make a file's bytes in memory.
import { checkFormat } from "../app/advice/format.js";
import { createComparison, loadPanels, type OutputRequest } from "../app/comparison.js";
import type { Hooks, Platform } from "../app/context.js";
import { ruleList } from "../app/options/kinds.js";
import type { Options } from "../app/options/options.js";
import { readValue } from "../app/options/settings.js";
import { buildOutputWithAuto } from "../app/with-auto.js";
import { resolveScript } from "../app/with-script.js";
import { joinChunks } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { createContext, readOptions } from "./arguments.js";
import { createRequest, type PatternLike, resolveInput } from "./pattern.js";

export interface CompareOptions extends Options {
  /** Every pattern is run under each of these rules. */
  rules?: readonly string[];
}

export async function render(
  platform: Platform,
  pattern: PatternLike,
  options: Options = {},
  hooks: Hooks = {},
): Promise<Uint8Array> {
  return renderToBytes(platform, createRequest(platform, pattern, options), hooks);
}

export async function compare(
  platform: Platform,
  patterns: readonly PatternLike[],
  options: CompareOptions = {},
  hooks: Hooks = {},
): Promise<Uint8Array> {
  return renderToBytes(platform, createComparisonRequest(platform, patterns, options), hooks);
}

export function createComparisonRequest(
  platform: Platform,
  patterns: readonly PatternLike[],
  options: CompareOptions,
): OutputRequest {
  if (!Array.isArray(patterns) || patterns.length === 0)
    throw new LifeError(
      "usage",
      "there is no list of patterns",
      'Give one such as ["glider", "lwss"].',
    );
  const settings = readOptions(platform, options, ["rules"]);
  const rules = options.rules === undefined ? [] : readValue(ruleList, options.rules, "rules");
  const inputs = Array.from(patterns, (pattern: PatternLike) =>
    resolveInput(platform, pattern, settings, rules.length > 0 ? rules : undefined),
  );
  return createComparison(inputs, rules, settings);
}

async function renderToBytes(
  platform: Platform,
  given: OutputRequest,
  hooks: Hooks,
): Promise<Uint8Array> {
  const { format = "gif" } = given.settings;
  const { request, context } = await resolveScript(given, format, createContext(platform, hooks));
  const { settings } = request;
  const panels = await loadPanels(request, context);
  if (format === "frames") {
    const remedy = platform.canWriteFiles
      ? `Use ${request.compared ? "compareToFile" : "renderToFile"} with a folder.`
      : 'Use the format "sheet", which has them all in one picture.';
    throw new LifeError("usage", "PNG frames are many files, not one", remedy);
  }
  checkFormat(format, request);
  const { output } = await buildOutputWithAuto(panels, format, settings, context);
  return joinChunks(output.chunks);
}
