// A panel is one pattern's part of a picture. A plain run has one, and a comparison has several.
import type { Pattern } from "../../cells/pattern.js";
import { LifeError } from "../../core/errors.js";
import type { PlanContext } from "./context.js";

/** The patterns in one picture. Only those of a comparison have titles. */
export type PanelPatterns = { pattern: Pattern; title?: string }[];

export type Panel = PanelPatterns[number] & { context: PlanContext };

export function isComparison(panels: PanelPatterns): boolean {
  return panels[0]!.title !== undefined;
}

/** Runs `action`, and puts the panel's title in front of any `LifeError` that it throws. */
export async function withPanelTitle<T>(
  { title }: Pick<Panel, "title">,
  action: () => Promise<T>,
): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (title === undefined || !(error instanceof LifeError)) throw error;
    throw new LifeError(error.code, `${title}: ${error.problem}`, error.remedy, error.place);
  }
}

/** Runs `action` on each panel, one after the other. An error says which panel it came from. */
export async function mapPanels<Each extends Pick<Panel, "title">, T>(
  panels: Each[],
  action: (panel: Each, at: number) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  for (const [at, panel] of panels.entries())
    results.push(await withPanelTitle(panel, () => action(panel, at)));
  return results;
}
