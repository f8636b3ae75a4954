import type { Scheduler, SchedulerHooks } from "../core/scheduler.js";
import type { System } from "../core/system.js";
import type { PlanContext } from "../plan/model/context.js";
import type { Panel, PanelPatterns } from "../plan/model/panel.js";
import { describeNotice } from "./advice/notices.js";
import type { Settings } from "./options/settings.js";
import type { Sources } from "./source.js";

/** What a caller of the library may pass. */
export interface Hooks extends SchedulerHooks {
  onWarning?: (message: string) => void;
}

/** All that differs between Node and a browser. */
export interface Platform {
  system: System;
  sources: Sources;
}

/** Goes along with every piece of work, for its pauses and its warnings. */
export interface Context extends Platform {
  scheduler: Scheduler;
  warn: (message: string) => void;
  /** How many the work may use, with the one that it is on. By default just that. */
  threads?: number;
  /** Under --auto, the settings that the user gave. Advice must not blame the others. */
  given?: Settings;
}

/** For the stages below, whose notices become warnings about these settings. */
export function toPlanContext(
  { scheduler, warn, given }: Context,
  settings: Settings,
): PlanContext {
  return {
    scheduler,
    notify(notice) {
      const warning = describeNotice(notice, given ?? settings);
      if (warning) warn(warning);
    },
  };
}

/** Its warnings name a comparison's panel. */
export function withWarningPrefix(title: string | undefined, context: Context): Context {
  if (title === undefined) return context;
  return { ...context, warn: (message) => context.warn(`${title}: ${message}`) };
}

export function addPlanContexts(
  lineup: PanelPatterns,
  context: Context,
  settings: Settings,
): Panel[] {
  return lineup.map((each) => ({
    ...each,
    context: toPlanContext(withWarningPrefix(each.title, context), settings),
  }));
}
