import type { Scheduler, SchedulerHooks } from "../core/scheduler.js";
import type { System } from "../core/system.js";
import type { PlanContext } from "../plan/model/context.js";
import type { Panel, PanelPatterns } from "../plan/model/panel.js";
import { describeNotice } from "./advice/notices.js";
import type { Settings } from "./options/settings.js";
import type { Sources } from "./source.js";

/** Lets a caller of the library stop the work, follow its progress, and receive its warnings. */
export interface Hooks extends SchedulerHooks {
  /** Called with the text of each warning. The library itself prints nothing. */
  onWarning?: (message: string) => void;
}

/** Everything that differs between Node and a browser. */
export interface Platform {
  system: System;
  sources: Sources;
  canWriteFiles: boolean;
}

/** What every piece of work is given: the platform, a scheduler to yield to, and a way to warn. */
export interface Context extends Platform {
  scheduler: Scheduler;
  warn: (message: string) => void;
  /** How many threads the work may use, counting the one that it is on. The default is 1. */
  threads?: number;
  /**
   * Under --auto, the settings that the user gave. Warnings are worded from these, so that they do
   * not blame an option that --auto chose.
   */
  given?: Settings;
  /** --auto keeps its first choice, and does not make the file to learn whether that fits. */
  isDraft?: boolean;
}

/**
 * Makes the context for plan/ and render/. They know nothing of options and report plain facts, as
 * notices, which this turns into warnings that suit the settings.
 */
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

/** Puts a title before each warning, to say which panel of a comparison it is about. */
export function withWarningPrefix(title: string | undefined, context: Context): Context {
  if (title === undefined) return context;
  return { ...context, warn: (message) => context.warn(`${title}: ${message}`) };
}

/** Gives each panel a context of its own, whose warnings name it. */
export function addPlanContexts(
  patterns: PanelPatterns,
  context: Context,
  settings: Settings,
): Panel[] {
  return patterns.map((each) => ({
    ...each,
    context: toPlanContext(withWarningPrefix(each.title, context), settings),
  }));
}
