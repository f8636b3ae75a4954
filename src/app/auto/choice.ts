// --auto: looks at a pattern, and chooses the options that the user left out. The film is then made
// from those options like any other, so they can be shown, changed and pinned.
import type { Pattern } from "../../cells/pattern.js";
import { lcm } from "../../core/arithmetic.js";
import { longerSideOf } from "../../core/geometry.js";
import type { Pacer } from "../../core/pacer.js";
import type { PlanContext } from "../../plan/context.js";
import { runOf } from "../../plan/planner.js";
import { actionOf } from "../../plan/survey.js";
import { isClosed, type Topology } from "../../rules/topology.js";
import { secondsAFrame } from "../options/playback.js";
import type { Settings } from "../options/settings.js";
import { planOptionsOf } from "../options/stages.js";
import { timeOptionsOf } from "../options/time.js";
import { gridFraming, loopFraming, pixelsOf, storyFraming } from "./framing.js";
import { pacingFor } from "./pacing.js";
import { type Report, reportOf } from "./report.js";
import { type Subject, subjectOf } from "./subject.js";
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

/** A longer story is always followed. A shorter one is looked at this many times to decide. */
const [LONG_STORY, LOOKS] = [1000, 24];
/** A smaller picture has no room to spare for a label. */
const LEAST_LABELLED = 96;
/** After a --from that lies past the story. */
const LEAST_LENGTH = 70;

export async function choiceFor(
  pattern: Pattern,
  asked: Settings,
  pacer: Pacer,
): Promise<Choice> {
  // The film itself gives any notice.
  const context = { pacer, notify() {} };
  const { settings: given, topology } = await worldFor(pattern, { ...asked, auto: undefined }, context);
  const subject = await subjectOf(pattern, topology, pixelsOf(given), given.limit, pacer);

  async function settingsFor({
    mostFrames,
    pixels,
    longest = Infinity,
  }: Thrift): Promise<Settings> {
    let settings: Settings = pixels && !given.cell ? { size: pixels, ...given } : given;
    const time = timeFor(subject, longest, pattern, settings);
    settings = { ...time, ...settings };
    if (settings.ticks === 1 || (pixelsOf(settings) < LEAST_LABELLED && !settings.seamless))
      settings = { label: false, ...settings };
    settings = {
      ...(await framingFor(subject, pattern, topology, settings, context)),
      ...settings,
    };
    return {
      ...pacingFor(subject, tickCount(subject, settings), settings, mostFrames),
      ...settings,
    };
  }
  return { settingsFor, reportOn: (settings) => reportOf(subject.found, asked, settings) };
}

function timeFor(
  { kind, length, cycle }: Subject,
  longest: number,
  { rule }: Pattern,
  given: Settings,
): Settings {
  const { ticks, seamless, camera, shots = [], every, from = 1 } = given;
  const canLoop = seamless !== false && !ticks && camera !== "zoom-out" && shots.length < 2;
  if (seamless) return {};
  if (kind === "loop" && canLoop && longest === Infinity) {
    // What comes before the loop is left out on purpose, which `from` says.
    const { settlesAt, period } = cycle!;
    return { seamless: true, ...(settlesAt > period && { from: settlesAt + 1 }) };
  }
  // Under B0 every other generation may be a negative, and the picture would flash.
  const calm = rule.fillsEmptySpace && kind !== "still" && { every: 2 };
  if (ticks || shots.at(-1)?.generation !== undefined) return { ...calm };
  if (kind === "still") return camera === "zoom-out" || shots.length > 1 ? {} : { ticks: 1 };
  let count = Math.min(longest, Math.max(length - from + 1, from > 1 ? LEAST_LENGTH : 1));
  if ((given.fps ?? given.interval) === undefined) return { ...calm, ticks: count };
  // With the step and the rate both given, only the ticks are left to decide the time.
  if (every && given.duration) return {};
  if (every) count = Math.min(count, every * Math.max(1, Math.floor(16 / secondsAFrame(given))));
  return { ticks: count };
}

function tickCount({ length, cycle }: Subject, settings: Settings): number {
  const covered = timeOptionsOf(settings).length;
  if (covered === "loop") return lcm(cycle?.period ?? length, settings.every ?? 1);
  return typeof covered === "number" ? covered : length + (cycle?.period ?? 0);
}

async function framingFor(
  subject: Subject,
  pattern: Pattern,
  topology: Topology,
  settings: Settings,
  context: PlanContext,
): Promise<Settings> {
  const { kind } = subject;
  const { camera, shots, grid, seamless } = settings;
  if (camera || shots) return {};
  if (topology.kind === "bounded") {
    if (isClosed(topology)) return gridFraming(pattern, topology.box, settings);
    return { camera: "whole" };
  }
  if (typeof grid === "object" && !pattern.isSoup) return {};
  if (grid === "fit") return {};
  if (kind === "huge") return { camera: seamless ? "whole" : "zoom-out" };

  const runFor = (more: Settings) =>
    runOf(
      pattern,
      planOptionsOf({ ...settings, duration: undefined, ...more }, true, undefined),
      context,
    );
  if (seamless || (kind === "still" && pattern.cells.population > 0)) {
    if (grid === "none" || (longerSideOf(pattern.size) > pixelsOf(settings) && !settings.cell))
      return { camera: "whole" };
    const { region } = await runFor(seamless ? {} : { grid: "fit" });
    if (region.kind !== "board") return { camera: "whole" };
    const framing = loopFraming(pattern, region.box, subject.hasStream ?? false, settings);
    return seamless || framing.camera ? framing : { grid: "fit", edges: "open", ...framing };
  }
  const count = tickCount(subject, settings);
  if (kind === "still") return {};
  if (kind === "growth" || kind === "loop" || count > LONG_STORY) return { camera: "follow" };
  const run = await runFor({ grid: "none", ticks: count });
  const span = {
    first: timeOptionsOf(settings).first,
    length: count,
    every: Math.ceil(count / LOOKS),
  };
  return storyFraming(await actionOf({ ...run, span }, context), settings);
}
