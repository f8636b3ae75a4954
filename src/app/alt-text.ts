// Says in a line what a picture's pattern is and does, for a reader who cannot see the picture:
//
//     Gosper glider gun: a gun of period 30
//     R-pentomino: a pattern of 5 cells that settles after 1,103 generations
import { formatSpeed } from "../analysis/verdict.js";
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { capitalise, formatCount, shortened } from "../core/text.js";
import { parseRulePath } from "../formats/find-rule.js";
import { DEFAULT_RULE, withoutGrid } from "../rules/families.js";
import { loadPanels, type OutputRequest, sourcesOf } from "./comparison.js";
import type { Context } from "./context.js";
import { analysePattern, type Info } from "./info.js";
import type { Settings } from "./options/settings.js";
import { UNNAMED_STEM } from "./source.js";
import { resolveScript } from "./with-script.js";

/** A comparison of more panels than this is described by their titles alone. */
const MAX_PANELS_DESCRIBED = 4;
const MAX_NAME_LENGTH = 100;

export async function writeAltText(asked: OutputRequest, outer: Context): Promise<string> {
  const { request, context } = await resolveScript(asked, undefined, outer);
  const panels = await loadPanels(request, context);
  if (panels.length > MAX_PANELS_DESCRIBED)
    return `Side by side: ${panels.map(({ title }) => shorten(title!)).join(", ")}`;
  const sentences: string[] = [];
  for (const { pattern } of panels)
    sentences.push(await describePattern(pattern, request, context));
  return sentences.length > 1 ? `Side by side. ${sentences.join(". ")}` : sentences[0]!;
}

async function describePattern(
  pattern: Pattern,
  request: OutputRequest,
  context: Context,
): Promise<string> {
  const rule = describeRule(pattern, request.settings);
  if (pattern.isSoup) return `A random soup${rule}`;
  if (pattern.cells.population === 0) return "An empty board";
  const analysis = await tryAnalyse(pattern, request.settings, context);
  const behaviour =
    describeBehaviour(pattern, analysis?.info) + describeGrid(analysis?.info) + rule;
  const name = chooseName(pattern, analysis?.details.commonName, request);
  return capitalise(name ? `${name}: ${behaviour}` : behaviour);
}

function chooseName(pattern: Pattern, commonName: string | undefined, request: OutputRequest) {
  const { name, format, addedSizes } = pattern;
  // A pattern that gives no name has its source's, which says less than a common name does.
  const isSourceName = sourcesOf(request).some(({ stem }) => stem === name);
  let chosen = shorten((isSourceName && commonName) || name);
  if (format === "text") chosen = `the text "${shorten(name)}"`;
  else if (chosen === UNNAMED_STEM) return undefined;
  if (request.settings.crop) chosen += ", cropped";
  return addedSizes ? `${chosen}, with ${formatCount(addedSizes.length, "pattern")} added` : chosen;
}

/** A rule is called what the user called it, since HighLife says more than B36/S23. */
function describeRule({ rule: { name } }: Pattern, { rule }: Settings): string {
  if (name === DEFAULT_RULE) return "";
  return `, under the rule ${shorten(rule && !parseRulePath(rule) ? withoutGrid(rule) : name)}`;
}

function describeGrid({ rule }: Pick<Info, "rule"> = { rule: "" }): string {
  const suffix = rule.slice(withoutGrid(rule).length);
  if (suffix === "") return "";
  return suffix.startsWith(":T") ? ", on a torus" : ", on a bounded grid";
}

/** Gives undefined for a pattern that can be filmed but not searched, as some under B0 are. */
async function tryAnalyse(pattern: Pattern, settings: Settings, context: Context) {
  // With no --edges, a size for --grid only frames the picture: a glider is still a spaceship.
  const grid = typeof settings.grid === "object" && !settings.edges ? undefined : settings.grid;
  try {
    return await analysePattern(pattern, { ...settings, grid }, context);
  } catch (error) {
    if (error instanceof LifeError) return undefined;
    throw error;
  }
}

function describeBehaviour({ cells }: Pattern, info: Info | undefined): string {
  const start = `a pattern of ${formatCount(cells.population, "cell")}`;
  if (!info || info.kind === "unknown") return start;
  const { kind, period, displacement, settlesAt } = info;
  const after = settlesAt ? ` after ${formatCount(settlesAt, "generation")}` : "";
  if (kind === "dies") return `${start} that dies out${after}`;
  if (kind === "settles") return `${start} that settles${after}`;
  if (kind === "still life") return "a still life";
  const speed = displacement ? ` and speed ${formatSpeed(displacement, period!)}` : "";
  return `${kind === "oscillator" ? "an" : "a"} ${kind} of period ${period}${speed}`;
}

function shorten(name: string): string {
  return shortened(name, MAX_NAME_LENGTH);
}
