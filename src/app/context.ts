import type { Pacer, PacerHooks } from "../core/pacer.js";
import type { System } from "../core/system.js";
import type { PlanContext } from "../plan/context.js";
import type { Lineup, Panel } from "../plan/panel.js";
import { warningFor } from "./advice/notices.js";
import type { Settings } from "./options/settings.js";
import type { Sources } from "./source.js";

/** What a caller of the library may pass. */
export interface Hooks extends PacerHooks {
  onWarning?: (message: string) => void;
}

/** All that differs between Node and a browser. */
export interface Platform {
  system: System;
  sources: Sources;
}

/** Goes along with every piece of work, for its pauses and its warnings. */
export interface Context extends Platform {
  pacer: Pacer;
  warn: (message: string) => void;
  /** How many the work may use, with the one that it is on. By default just that. */
  threads?: number;
  /** Under --auto, the settings that the user gave. Advice must not blame the others. */
  given?: Settings;
}

/** For the stages below, whose notices become warnings about these settings. */
export function planContextOf({ pacer, warn, given }: Context, settings: Settings): PlanContext {
  return {
    pacer,
    notify(notice) {
      const warning = warningFor(notice, given ?? settings);
      if (warning) warn(warning);
    },
  };
}

/** Its warnings name a comparison's panel. */
export function contextUnder(title: string | undefined, context: Context): Context {
  if (title === undefined) return context;
  return { ...context, warn: (message) => context.warn(`${title}: ${message}`) };
}

export function panelsOf(lineup: Lineup, context: Context, settings: Settings): Panel[] {
  return lineup.map((each) => ({
    ...each,
    context: planContextOf(contextUnder(each.title, context), settings),
  }));
}
