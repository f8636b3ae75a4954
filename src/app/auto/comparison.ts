// Makes one choice for all the panels of a comparison, from what each would get alone. For a
// single pattern, each function here just returns what that pattern gets.
import { lcmUpTo } from "../../core/arithmetic.js";
import type { PlanContext } from "../../plan/model/context.js";
import { isComparison, mapPanels, type PanelPatterns } from "../../plan/model/panel.js";
import { measurePanelRoom } from "../../render/page/comparison.js";
import type { Settings } from "../options/settings.js";
import { toFilmOptions } from "../options/stage-options.js";
import { type AnalysedPanel, chooseFraming } from "./framing.js";
import type { Subject } from "./subject.js";

/** The whole film takes the first of these kinds that any panel has. */
const KINDS_BY_PRIORITY: Subject["kind"][] = [
  "huge",
  "growth",
  "settling",
  "opening",
  "death",
  "loop",
  "still",
];
/** These kinds have no end, and are only as long as was affordable. So the shortest decides. */
const ENDLESS_KINDS: Subject["kind"][] = ["huge", "growth", "opening"];
/** Panels are not looped if their common period is longer than this, and than each one's own. */
const MAX_COMMON_PERIOD = 400;

/** Returns the settings as they would be if one panel were the whole picture. */
export function toPanelSettings(patterns: PanelPatterns, settings: Settings): Settings {
  if (!isComparison(patterns)) return settings;
  const { width, height } = measurePanelRoom(toFilmOptions(settings, false, patterns));
  return { ...settings, size: Math.min(width, height), margin: 0, label: false };
}

export function combineSubjects(panels: AnalysedPanel[]): Subject {
  if (!isComparison(panels)) return panels[0]!.subject;
  const subjects = panels.map(({ subject }) => subject);
  const description = panels
    .map(({ title, subject }) => `${title}: ${subject.description}`)
    .join("; ");
  const kind = KINDS_BY_PRIORITY.find((each) => subjects.some((subject) => subject.kind === each))!;
  const lengthsOf = (list: Subject[]) => list.map(({ length }) => length);
  const endless = lengthsOf(subjects.filter((subject) => ENDLESS_KINDS.includes(subject.kind)));
  const length = endless.length > 0 ? Math.min(...endless) : Math.max(...lengthsOf(subjects));

  const cycles = subjects.flatMap(({ cycle }) => cycle ?? []);
  const periods = cycles.map(({ period }) => period);
  const period = lcmUpTo(Math.max(MAX_COMMON_PERIOD, ...periods), periods);
  if (cycles.length < subjects.length || period === undefined)
    return { kind: kind === "loop" ? "opening" : kind, description, length };
  const settlesAt = Math.max(...cycles.map((cycle) => cycle.settlesAt));
  const changesBeforeRepeating = cycles.some((cycle) => cycle.changesBeforeRepeating);
  return { kind, description, length, cycle: { period, settlesAt, changesBeforeRepeating } };
}

export async function chooseSharedFraming(
  panels: AnalysedPanel[],
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  if (!isComparison(panels)) return chooseFraming(panels[0]!, settings, context);
  const panelSettings = toPanelSettings(panels, settings);
  const framings = await mapPanels(panels, (panel) => chooseFraming(panel, panelSettings, context));
  for (const camera of ["zoom-out", "follow", "whole"] as const)
    if (framings.some((framing) => framing.camera === camera)) return { camera };
  if (framings.every((framing) => Object.keys(framing).length === 0)) return {};
  // The panels share their options, so each cannot be given its own --grid and --offset. But
  // --grid fit works for each of them.
  const areBoards = framings.every(({ grid }) => grid !== undefined);
  return areBoards ? { grid: "fit", edges: "open" } : { camera: "whole" };
}
