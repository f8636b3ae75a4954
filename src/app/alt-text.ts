// Says in a line what a picture's pattern is and does, for a reader who cannot see the picture:
//
//     Gosper glider gun: a gun of period 30
//     R-pentomino: a pattern of 5 cells that settles after 1,103 generations
import { formatSpeed } from "../analysis/verdict.js";
import type { Pattern } from "../cells/pattern.js";
import { LifeError } from "../core/errors.js";
import { capitalise, formatCount } from "../core/text.js";
import { DEFAULT_RULE } from "../rules/families.js";
import { loadPanels, type OutputRequest, sourcesOf } from "./comparison.js";
import type { Context } from "./context.js";
import { analysePattern, type Info } from "./info.js";
import type { Settings } from "./options/settings.js";
import { type Source, UNNAMED_STEM } from "./source.js";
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
    sentences.push(await describePattern(pattern, sourcesOf(request), request.settings, context));
  return sentences.length > 1 ? `Side by side. ${sentences.join(". ")}` : sentences[0]!;
}

async function describePattern(
  pattern: Pattern,
  sources: Source[],
  settings: Settings,
  context: Context,
): Promise<string> {
  const under = pattern.rule.name === DEFAULT_RULE ? "" : `, under ${shorten(pattern.rule.name)}`;
  if (pattern.isSoup) return `A random soup${under}`;
  const analysis = await tryAnalyse(pattern, settings, context);
  const behaviour = describeBehaviour(pattern, analysis?.info) + under;
  // A pattern that gives no name has its source's, which says less than a common name does.
  const hasOwnName = !sources.some(({ stem }) => stem === pattern.name);
  const name = hasOwnName ? pattern.name : (analysis?.details.commonName ?? pattern.name);
  if (name === UNNAMED_STEM) return capitalise(behaviour);
  const added = pattern.addedSizes?.length;
  const company = added ? ` and ${formatCount(added, "other pattern")}` : "";
  return `${capitalise(shorten(name))}${company}: ${behaviour}`;
}

/** Gives undefined for a pattern that can be filmed but not searched, as some under B0 are. */
async function tryAnalyse(pattern: Pattern, settings: Settings, context: Context) {
  // A --grid with no --edges only frames the picture, and a glider in it is still a spaceship.
  const grid = settings.edges ? settings.grid : undefined;
  try {
    return await analysePattern(pattern, { ...settings, grid }, context);
  } catch (error) {
    if (error instanceof LifeError) return undefined;
    throw error;
  }
}

function describeBehaviour({ cells }: Pattern, info: Info | undefined): string {
  const start = `a pattern of ${formatCount(cells.population, "cell")}`;
  if (!info || info.kind === "unknown" || cells.population === 0) return start;
  const { kind, period, displacement, settlesAt } = info;
  const after = settlesAt ? ` after ${formatCount(settlesAt, "generation")}` : "";
  if (kind === "dies") return `${start} that dies out${after}`;
  if (kind === "settles") return `${start} that settles${after}`;
  if (kind === "still life") return "a still life";
  const speed = displacement ? ` that moves at ${formatSpeed(displacement, period!)}` : "";
  return `${kind === "oscillator" ? "an" : "a"} ${kind} of period ${period}${speed}`;
}

function shorten(name: string): string {
  const characters = Array.from(name.slice(0, 2 * MAX_NAME_LENGTH + 1));
  if (characters.length <= MAX_NAME_LENGTH) return name;
  return `${characters.slice(0, MAX_NAME_LENGTH).join("")}...`;
}
