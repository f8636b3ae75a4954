// --auto: looks at a pattern, and chooses the options that the user left out. The film is then made
// from those options like any other, so they can be shown, changed and pinned.
import { dequal } from "dequal/lite";
import type { Scheduler } from "../../core/scheduler.js";
import type { OutputFormat } from "../../encode/outputs.js";
import { isComparison, mapPanels, type PanelPatterns } from "../../plan/model/panel.js";
import { fillsEmptySpace } from "../../world/universe.js";
import type { Options } from "../options/options.js";
import type { Settings } from "../options/settings.js";
import { toFlags, toOptions } from "../options/write-settings.js";
import type { Thrift } from "./budget.js";
import { framingForAll, panelSettingsOf, subjectOfAll } from "./comparison.js";
import { worldsFor } from "./edges.js";
import { subjectOf } from "./find-subject.js";
import { pacingFor, sheetStepsFor } from "./pacing.js";
import { tickCountOf, timeFor } from "./time.js";
import { pixelsOf } from "./views.js";

/** What the run is for. */
export type Use = Pick<OutputFormat, "takes" | "shows">;

export interface Choice {
  /** The given settings and the chosen ones. */
  settingsFor: (thrift: Thrift) => Promise<Settings>;
  reportOn: (settings: Settings) => Report;
}

/** A smaller picture has no room to spare for a label. */
const MIN_LABELLED = 96;

export async function choiceFor(
  lineup: PanelPatterns,
  asked: Settings,
  { takes, shows }: Use,
  scheduler: Scheduler,
): Promise<Choice> {
  // The film itself gives any notice.
  const context = { scheduler, notify() {} };
  const { settings: given, topologies } = await worldsFor(
    lineup,
    { ...asked, auto: undefined },
    context,
  );
  // These two need the whole search anyway.
  const limit = given.limit ?? (given.seamless || given.ticks === "auto" ? undefined : "brief");
  const panelPixels = pixelsOf(panelSettingsOf(lineup, given));
  const setups = await mapPanels(lineup, async ({ pattern, title }, at) => {
    const topology = topologies[at]!;
    const subject = await subjectOf(pattern, topology, panelPixels, limit, context);
    return { pattern, title, topology, subject };
  });
  const subject = subjectOfAll(setups);
  const flashes = setups.some(({ pattern, topology }) =>
    fillsEmptySpace({ rule: pattern.rule, topology }),
  );

  // Framing may run the pattern, and most thrifts change only the pace, which comes after it.
  let framed: { around: Settings; framing: Settings } | undefined;
  async function framingAround(around: Settings): Promise<Settings> {
    if (!framed || !dequal(framed.around, around))
      framed = {
        around,
        framing: await framingForAll(setups, around, context),
      };
    return framed.framing;
  }

  async function settingsFor({ maxFrames, pixels, longest }: Thrift): Promise<Settings> {
    let settings = given;
    // Each choice is made around those before it, and changes none of them.
    const add = (chosen: Settings) => (settings = { ...chosen, ...settings });
    add(timeFor(subject, flashes, settings, longest));
    const steps =
      shows === "sheet" &&
      sheetStepsFor(tickCountOf(subject, settings), settings, maxFrames, !given.ticks && !longest);
    // This is the one exception: a sheet may round up the ticks that were just chosen.
    if (steps) settings = { ...settings, ...steps };
    // Its frames fill a square. A comparison's columns are those of its panels.
    if (steps && steps.every && !isComparison(lineup))
      add({ columns: Math.ceil(Math.sqrt(maxFrames)) });
    if (takes === "film") {
      // Only a picture of an exact size shrinks a board below a pixel a cell.
      if (pixels && !given.cell)
        add({ size: given.camera === "board" ? { width: pixels, height: pixels } : pixels });
      const isOneTick = settings.ticks === 1 && subject.kind === "still";
      if (isOneTick || (!settings.seamless && pixelsOf(settings) < MIN_LABELLED))
        add({ label: false });
      add(await framingAround(settings));
    } else if (topologies[0]!.kind === "plane" && !settings.seamless) add({ grid: "none" });
    if (shows !== "last" && !steps)
      add(pacingFor(subject, tickCountOf(subject, settings), settings, maxFrames));
    return settings;
  }
  return { settingsFor, reportOn: (settings) => reportOf(subject.found, asked, settings) };
}

/** What --auto adds to a summary. */
export interface Report {
  choice: string;
  options: Options;
}

/** `settings` has both what was given and what was chosen. */
export function reportOf(found: string, given: Settings, settings: Settings): Report {
  const chosen = Object.entries(settings).filter(([key]) => !(key in given));
  const flags = toFlags(Object.fromEntries(chosen)).join(" ") || "nothing more";
  return {
    choice: `${found}; chose ${flags}`,
    options: toOptions({ ...settings, check: undefined }),
  };
}
