import type { Options } from "../options/options.js";
import type { Settings } from "../options/settings.js";
import { flagsOf, optionsOf } from "../options/written.js";

/** What --auto adds to a summary. */
export interface Report {
  choice: string;
  options: Options;
}

/** `settings` has both what was given and what was chosen. */
export function reportOf(found: string, given: Settings, settings: Settings): Report {
  const chosen = Object.entries(settings).filter(([key]) => !(key in given));
  const flags = flagsOf(Object.fromEntries(chosen)).join(" ") || "nothing more";
  return {
    choice: `${found}; chose ${flags}`,
    options: optionsOf({ ...settings, check: undefined }),
  };
}
