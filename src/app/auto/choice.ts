// --auto: looks at a pattern, and chooses the options that the user left out. The film is then made
// from those options like any other, so they can be shown, changed and pinned.
import type { Pattern } from "../../cells/pattern.js";
import type { Pacer } from "../../core/pacer.js";
import type { Settings } from "../options/settings.js";
import { framingFor } from "./framing.js";
import { pacingFor } from "./pacing.js";
import { type Report, reportOf } from "./report.js";
import { subjectOf } from "./subject.js";
import { tickCountOf, timeFor } from "./time.js";
import { pixelsOf } from "./views.js";
import { worldFor } from "./world.js";

/** What a film gives up in order to be smaller, or to be made at all. */
export interface Thrift {
  mostFrames: number;
  /** In place of the default size. */
  pixels?: number;
  /** In generations. */
  longest?: number;
}

export interface Choice {
  /** The given settings and the chosen ones. */
  settingsFor: (thrift: Thrift) => Promise<Settings>;
  reportOn: (settings: Settings) => Report;
}

/** A smaller picture has no room to spare for a label. */
const LEAST_LABELLED = 96;

export async function choiceFor(pattern: Pattern, asked: Settings, pacer: Pacer): Promise<Choice> {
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

  async function settingsFor({ mostFrames, pixels, longest }: Thrift): Promise<Settings> {
    let settings = given;
    // Each choice is made around those before it, and changes none of them.
    const add = (chosen: Settings) => (settings = { ...chosen, ...settings });
    if (pixels && !given.cell) add({ size: pixels });
    add(timeFor(subject, pattern.rule, settings, longest));
    const isOneTick = settings.ticks === 1 && subject.kind === "still";
    if (isOneTick || (!settings.seamless && pixelsOf(settings) < LEAST_LABELLED))
      add({ label: false });
    add(await framingFor(subject, pattern, topology, settings, context));
    return add(pacingFor(subject, tickCountOf(subject, settings), settings, mostFrames));
  }
  return { settingsFor, reportOn: (settings) => reportOf(subject.found, asked, settings) };
}
