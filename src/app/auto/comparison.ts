// One choice for all the panels of a comparison, from what each would get alone.
import { lcmUpTo } from "../../core/arithmetic.js";
import type { PlanContext } from "../../plan/model/context.js";
import { isComparison, mapPanels, type PanelPatterns } from "../../plan/model/panel.js";
import { measurePanelRoom } from "../../render/page/comparison.js";
import type { Settings } from "../options/settings.js";
import { toFilmOptions } from "../options/stage-options.js";
import { framingFor, type Setup } from "./framing.js";
import type { Subject } from "./subject.js";

/** The first of these that any panel is, the whole film is. */
const KINDS: Subject["kind"][] = ["huge", "growth", "story", "opening", "death", "loop", "still"];
/** These have no end, and are only as long as was affordable. */
const ENDLESS: Subject["kind"][] = ["huge", "growth", "opening"];
/** In generations. Panels that take longer to come round together are not looped. */
const LONGEST_LOOP = 400;

/** As if one panel were the whole picture. */
export function panelSettingsOf(lineup: PanelPatterns, settings: Settings): Settings {
  if (!isComparison(lineup)) return settings;
  const { width, height } = measurePanelRoom(toFilmOptions(settings, false, lineup));
  return { ...settings, size: Math.min(width, height), margin: 0, label: false };
}

export function subjectOfAll(setups: Setup[]): Subject {
  if (!isComparison(setups)) return setups[0]!.subject;
  const subjects = setups.map(({ subject }) => subject);
  const found = setups.map(({ title, subject }) => `${title}: ${subject.found}`).join("; ");
  const kind = KINDS.find((each) => subjects.some((subject) => subject.kind === each))!;
  const lengthsOf = (some: Subject[]) => some.map(({ length }) => length);
  const endless = lengthsOf(subjects.filter((subject) => ENDLESS.includes(subject.kind)));
  const length = endless.length > 0 ? Math.min(...endless) : Math.max(...lengthsOf(subjects));

  const cycles = subjects.flatMap(({ cycle }) => cycle ?? []);
  const periods = cycles.map(({ period }) => period);
  const period = lcmUpTo(Math.max(LONGEST_LOOP, ...periods), periods);
  if (cycles.length < subjects.length || period === undefined)
    return { kind: kind === "loop" ? "opening" : kind, found, length };
  const settlesAt = Math.max(...cycles.map((cycle) => cycle.settlesAt));
  const hasStory = cycles.some((cycle) => cycle.hasStory);
  return { kind, found, length, cycle: { period, settlesAt, hasStory } };
}

export async function framingForAll(
  setups: Setup[],
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  if (!isComparison(setups)) return framingFor(setups[0]!, settings, context);
  const alone = panelSettingsOf(setups, settings);
  const framings = await mapPanels(setups, (setup) => framingFor(setup, alone, context));
  for (const camera of ["zoom-out", "follow", "whole"] as const)
    if (framings.some((framing) => framing.camera === camera)) return { camera };
  if (framings.every((framing) => Object.keys(framing).length === 0)) return {};
  // One board cannot be placed for each pattern, but it can be fitted to each.
  const areBoards = framings.every(({ grid }) => grid !== undefined);
  return areBoards ? { grid: "fit", edges: "open" } : { camera: "whole" };
}
