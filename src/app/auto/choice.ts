// --auto looks at a pattern, and chooses the options that the user left out. The film is then made
// from those options like any other, so they can be shown, changed and pinned.
//
// The choices are made in this order. Each takes the earlier ones as given, and none changes an
// option that is already there.
//
//     edges.ts     where the pattern runs       --grid --edges
//     subject.ts   what there is to film        a loop, a pattern that settles, growth, ...
//     time.ts      which ticks                  --seamless --from --ticks
//     framing.ts   what is in view              --camera --shot --grid --offset
//     pacing.ts    how fast                     --interval --every --duration --fps --hold
//
// The first two are made once. The others are made again for each budget that is tried.
import { dequal } from "dequal/lite";
import type { Scheduler } from "../../core/scheduler.js";
import type { OutputFormat } from "../../encode/outputs.js";
import { isComparison, mapPanels, type PanelPatterns } from "../../plan/model/panel.js";
import { fillsEmptySpace } from "../../world/universe.js";
import { type Settings, withoutSmoothing } from "../options/settings.js";
import { buildReport, type Report } from "../options/write-settings.js";
import type { FilmBudget } from "./budget.js";
import { chooseSharedFraming, combineSubjects, toPanelSettings } from "./comparison.js";
import { chooseEdges } from "./edges.js";
import { choosePacing, chooseSheetSteps, chooseSmoothPacing } from "./pacing.js";
import { findSubject } from "./subject.js";
import { chooseTicks, countTicks } from "./time.js";
import { pictureSideOf } from "./views.js";

/** A picture with fewer pixels than this across has no room to spare for a label. */
const MIN_SIDE_WITH_LABEL = 96;

export interface Chooser {
  /** Returns the given settings together with the ones chosen for a film within this budget. */
  chooseSettings: (budget: FilmBudget) => Promise<Settings>;
  /** Describes settings that `chooseSettings` returned. */
  buildReport: (settings: Settings) => Report;
}

/** Analyses the patterns, which is the slow part. `asked` has the user's own settings. */
export async function createChooser(
  patterns: PanelPatterns,
  asked: Settings,
  { takes, shows }: Pick<OutputFormat, "takes" | "shows">,
  scheduler: Scheduler,
): Promise<Chooser> {
  // Notices are dropped here, since making the film will give them.
  const context = { scheduler, notify() {} };
  const { settings: given, topologies } = await chooseEdges(
    patterns,
    { ...asked, auto: undefined },
    context,
  );
  // The planner will make the full search for these two anyway, so a brief one would save nothing.
  const needsFullSearch = given.seamless || given.ticks === "auto";
  const limit = given.limit ?? (needsFullSearch ? undefined : "brief");
  const panelPixels = pictureSideOf(toPanelSettings(patterns, given));
  const panels = await mapPanels(patterns, async ({ pattern, title }, at) => {
    const topology = topologies[at]!;
    const subject = await findSubject(pattern, topology, panelPixels, limit, context);
    return { pattern, title, topology, subject };
  });
  const subject = combineSubjects(panels);
  const flashes = panels.some(({ pattern, topology }) =>
    fillsEmptySpace({ rule: pattern.rule, topology }),
  );

  // Framing may run the pattern, and most budgets change only the pacing, which comes after it.
  let cached: { settings: Settings; framing: Settings } | undefined;
  async function chooseFramingCached(settings: Settings): Promise<Settings> {
    if (!cached || !dequal(cached.settings, settings))
      cached = { settings, framing: await chooseSharedFraming(panels, settings, context) };
    return cached.framing;
  }

  async function chooseSettings({ maxFrames, pixels, maxTicks }: FilmBudget): Promise<Settings> {
    let settings = given;
    /** Adds the chosen settings, except for any that are already there. */
    const add = (chosen: Settings) => {
      settings = { ...chosen, ...settings };
    };
    add(chooseTicks(subject, flashes, withoutSmoothing(settings), maxTicks));
    // It is given for the patterns that loop, and this one has turned out not to.
    if (settings.cycles && !settings.seamless) settings = { ...settings, cycles: undefined };

    const canAddTicks = !given.ticks && !maxTicks;
    const sheetSteps =
      shows === "sheet" &&
      chooseSheetSteps(countTicks(subject, settings), settings, maxFrames, canAddTicks);
    if (sheetSteps) {
      // Only here is a choice changed: a sheet may round up the ticks that were just chosen.
      settings = { ...settings, ...sheetSteps };
      // A full sheet is laid out as a square. In a comparison, `columns` is for the panels.
      if (sheetSteps.every && !isComparison(patterns))
        add({ columns: Math.ceil(Math.sqrt(maxFrames)) });
    }

    if (takes === "film") {
      // A board shrinks below a pixel for each cell only in a picture of an exact size.
      if (pixels && !given.cell)
        add({ size: given.camera === "board" ? { width: pixels, height: pixels } : pixels });
      const isOneTick = settings.ticks === 1 && subject.kind === "still";
      if (isOneTick || (!settings.seamless && pictureSideOf(settings) < MIN_SIDE_WITH_LABEL))
        add({ label: false });
      add(await chooseFramingCached(settings));
    } else if (topologies[0]!.kind === "plane" && !settings.seamless) {
      // A listing needs no view, so it keeps every cell.
      add({ grid: "none" });
    }

    const pace = settings.smooth && takes === "film" ? chooseSmoothPacing : choosePacing;
    if (shows !== "last" && !sheetSteps)
      add(pace(subject, countTicks(subject, settings), settings, maxFrames));
    return settings;
  }

  function report(settings: Settings): Report {
    const chosen = Object.entries(settings).filter(([key]) => !(key in asked));
    return buildReport(subject.description, Object.fromEntries(chosen), settings);
  }

  return { chooseSettings, buildReport: report };
}
