// --auto: looks at a pattern, and chooses the options that the user left out. The film is then made
// from those options like any other, so they can be shown, changed and pinned.
import { dequal } from "dequal/lite";
import type { Pacer } from "../../core/pacer.js";
import type { OutputFormat } from "../../encode/outputs.js";
import { inEach, isComparison, type Lineup } from "../../plan/panel.js";
import { fillsEmptySpace } from "../../world/universe.js";
import type { Settings } from "../options/settings.js";
import { subjectOf } from "./find-subject.js";
import { framingForAll, panelSettingsOf, subjectOfAll } from "./joint.js";
import { pacingFor, sheetStepsFor } from "./pacing.js";
import { type Report, reportOf } from "./report.js";
import type { Thrift } from "./thrift.js";
import { tickCountOf, timeFor } from "./time.js";
import { pixelsOf } from "./views.js";
import { worldsFor } from "./world.js";

/** What the run is for. */
export type Use = Pick<OutputFormat, "takes" | "shows">;

export interface Choice {
  /** The given settings and the chosen ones. */
  settingsFor: (thrift: Thrift) => Promise<Settings>;
  reportOn: (settings: Settings) => Report;
}

/** A smaller picture has no room to spare for a label. */
const LEAST_LABELLED = 96;

export async function choiceFor(
  lineup: Lineup,
  asked: Settings,
  { takes, shows }: Use,
  pacer: Pacer,
): Promise<Choice> {
  // The film itself gives any notice.
  const context = { pacer, notify() {} };
  const { settings: given, topologies } = await worldsFor(
    lineup,
    { ...asked, auto: undefined },
    context,
  );
  // These two need the whole search anyway.
  const limit = given.limit ?? (given.seamless || given.ticks === "auto" ? undefined : "brief");
  const panelPixels = pixelsOf(panelSettingsOf(lineup, given));
  const setups = await inEach(lineup, async ({ pattern, title }, at) => {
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

  async function settingsFor({ mostFrames, pixels, longest }: Thrift): Promise<Settings> {
    let settings = given;
    // Each choice is made around those before it, and changes none of them.
    const add = (chosen: Settings) => (settings = { ...chosen, ...settings });
    add(timeFor(subject, flashes, settings, longest));
    const steps =
      shows === "sheet" &&
      sheetStepsFor(tickCountOf(subject, settings), settings, mostFrames, !given.ticks && !longest);
    // This is the one exception: a sheet may round up the ticks that were just chosen.
    if (steps) settings = { ...settings, ...steps };
    // Its frames fill a square. A comparison's columns are those of its panels.
    if (steps && steps.every && !isComparison(lineup))
      add({ columns: Math.ceil(Math.sqrt(mostFrames)) });
    if (takes === "film") {
      // Only a picture of an exact size shrinks a board below a pixel a cell.
      if (pixels && !given.cell)
        add({ size: given.camera === "board" ? { width: pixels, height: pixels } : pixels });
      const isOneTick = settings.ticks === 1 && subject.kind === "still";
      if (isOneTick || (!settings.seamless && pixelsOf(settings) < LEAST_LABELLED))
        add({ label: false });
      add(await framingAround(settings));
    } else if (topologies[0]!.kind === "plane" && !settings.seamless) add({ grid: "none" });
    if (shows !== "last" && !steps)
      add(pacingFor(subject, tickCountOf(subject, settings), settings, mostFrames));
    return settings;
  }
  return { settingsFor, reportOn: (settings) => reportOf(subject.found, asked, settings) };
}
