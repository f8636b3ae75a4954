// --auto: looks at a pattern, and chooses the options that the user left out. The film is then made
// from those options like any other, so they can be shown, changed and pinned.
import { isDeepStrictEqual } from "node:util";
import type { Pattern } from "../../cells/pattern.js";
import type { Pacer } from "../../core/pacer.js";
import type { OutputFormat } from "../../encode/outputs.js";
import type { Settings } from "../options/settings.js";
import { framingFor } from "./framing.js";
import { pacingFor } from "./pacing.js";
import { type Report, reportOf } from "./report.js";
import { subjectOf } from "./find-subject.js";
import type { Thrift } from "./thrift.js";
import { tickCountOf, timeFor } from "./time.js";
import { pixelsOf } from "./views.js";
import { worldFor } from "./world.js";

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
  pattern: Pattern,
  asked: Settings,
  { takes, shows }: Use,
  pacer: Pacer,
): Promise<Choice> {
  // The film itself gives any notice.
  const context = { pacer, notify() {} };
  const { settings: given, topology } = await worldFor(
    pattern,
    { ...asked, auto: undefined },
    context,
  );
  // These two need the whole search anyway.
  const limit = given.limit ?? (given.seamless || given.ticks === "auto" ? undefined : "brief");
  const subject = await subjectOf(pattern, topology, pixelsOf(given), limit, context);

  // Framing may run the pattern, and most thrifts change only the pace, which comes after it.
  let framed: { around: Settings; framing: Settings } | undefined;
  async function framingAround(around: Settings): Promise<Settings> {
    if (!framed || !isDeepStrictEqual(framed.around, around))
      framed = {
        around,
        framing: await framingFor({ pattern, topology, subject }, around, context),
      };
    return framed.framing;
  }

  async function settingsFor({ mostFrames, pixels, longest }: Thrift): Promise<Settings> {
    let settings = given;
    // Each choice is made around those before it, and changes none of them.
    const add = (chosen: Settings) => (settings = { ...chosen, ...settings });
    add(timeFor(subject, pattern.rule, settings, longest));
    if (takes === "film") {
      // Only a picture of an exact size shrinks a board below a pixel a cell.
      if (pixels && !given.cell)
        add({ size: given.camera === "board" ? { width: pixels, height: pixels } : pixels });
      const isOneTick = settings.ticks === 1 && subject.kind === "still";
      if (isOneTick || (!settings.seamless && pixelsOf(settings) < LEAST_LABELLED))
        add({ label: false });
      add(await framingAround(settings));
    } else if (topology.kind === "plane" && !settings.seamless) add({ grid: "none" });
    if (shows !== "last")
      add(pacingFor(subject, tickCountOf(subject, settings), settings, mostFrames));
    return settings;
  }
  return { settingsFor, reportOn: (settings) => reportOf(subject.found, asked, settings) };
}
