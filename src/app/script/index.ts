// --script turns the LifeViewer script in a pattern's file into our own options. As with --auto,
// the film is then made from those like any other, and the user's own options win.
//
//     parse.ts         the script's commands, as the data of model.ts
//     timeline.ts      --from --ticks --every --fps --hold, and the captions
//     camera.ts        --camera and --shot
//     annotations.ts   --note and --add
//     look.ts          --theme, the colours and --no-lines
import type { Pattern } from "../../cells/pattern.js";
import { longerSideOf } from "../../core/geometry.js";
import { LIMITS } from "../../core/limits.js";
import { formatList } from "../../core/text.js";
import { buildScheme } from "../../render/colours/scheme.js";
import { DEFAULT_SIDE } from "../../render/page/layout.js";
import type { Addition } from "../options/additions.js";
import {
  hasFrameRate,
  mergeSettings,
  type Settings,
  withoutSmoothing,
} from "../options/settings.js";
import { toFilmOptions } from "../options/stage-options.js";
import { type PasteMeasurer, toAddition, toNote } from "./annotations.js";
import { type Viewer, viewWidthOf } from "./camera.js";
import { chooseLook } from "./look.js";
import { FULL_RATE, type Script } from "./model.js";
import { parseScript } from "./parse.js";
import { followWaypoints } from "./timeline.js";

const MAX_SKIPPED_NAMED = 20;
const MAX_NAME_LENGTH = 50;

/** Returns all the settings to go on with, and among them those that the script chose. */
export async function applyScript(
  pattern: Pattern,
  given: Settings,
  isGif: boolean,
  measurePaste: PasteMeasurer,
): Promise<{ settings: Settings; chosen: Settings; warning?: string }> {
  const script = parseScript(pattern.script!.blocks);
  if (given.rotate || given.flip) dropPlaces(script);
  const { viewer, size, enlargement } = chooseSize(script, given, isGif);
  const plain = withoutSmoothing(given);
  const { settings: timeline, captions } = followWaypoints(script, pattern, viewer, plain);
  const chosen = withoutGiven({ ...timeline, ...chooseLook(script, given) }, plain);
  if (given.smooth && chosen.fps) {
    // Under --smooth it is the interval that sets the speed.
    chosen.interval = 1 / chosen.fps;
    delete chosen.fps;
  }
  if (size) chosen.size = size;

  const widths = script.waypoints.map((waypoint) => viewWidthOf(waypoint, pattern, viewer));
  const maxZoom = viewer.width / widths.reduce((a, b) => Math.min(a, b));
  const ground = buildScheme(toFilmOptions({ ...chosen, ...given }, false).colours).dead;
  const colour = script.colours.get("MESSAGE") ?? script.colours.get("TEXT");
  const notes = [
    ...captions.map((note) => ({ ...note, colour, text: note.text!.slice(0, LIMITS.noteLength) })),
    ...script.annotations
      .filter(({ to, text, alpha = 1 }) => alpha > 0 && (to ?? text!.trim()))
      .map((each) => toNote(each, { script, pattern, viewer, maxZoom, enlargement, ground })),
  ];
  const add: Addition[] = [];
  for (const paste of script.pastes.slice(0, LIMITS.additions)) {
    const addition = await toAddition(paste, pattern, measurePaste);
    if (addition) add.push(addition);
    else script.skipped.add(`PASTE ${paste.cells}`);
  }
  if (notes.length > LIMITS.notes) script.skipped.add("the labels past the limit");
  if (script.pastes.length > LIMITS.additions) script.skipped.add("the pastes past the limit");
  if (notes.length > 0) chosen.notes = notes.slice(0, LIMITS.notes);
  if (add.length > 0) chosen.add = add;

  // The user's notes come first to keep their numbers, and their patterns last to win an overlap.
  const settings = mergeSettings(chosen, given, {
    ...(size && { size }),
    ...(chosen.notes && { notes: [...(given.notes ?? []), ...chosen.notes] }),
    ...(chosen.add && { add: [...chosen.add, ...(given.add ?? [])] }),
  });
  const warning = script.skipped.size > 0 ? describeSkipped([...script.skipped]) : undefined;
  return { settings, chosen, warning };
}

/** A script's places are those of the pattern as its file has it. */
function dropPlaces(script: Script): void {
  const { waypoints, annotations, pastes, used } = script;
  const views = ["X", "Y", "TRACK"].filter((command) => used.delete(command));
  if (views.length + annotations.length + pastes.length > 0 || script.track)
    script.skipped.add("its places (the pattern is turned)");
  for (const waypoint of waypoints) Object.assign(waypoint, { x: 0, y: 0 });
  Object.assign(script, { annotations: [], pastes: [], track: undefined });
}

/**
 * A script that has a size keeps its views when the user gives another, and is drawn larger or
 * smaller. It keeps its shape too, unless the user gives both sides. One with no size is seen
 * through a window of the picture's own.
 */
function chooseSize({ width, height }: Script, { size: given }: Settings, isGif: boolean) {
  const maxRate = isGif ? LIMITS.gifFramesPerSecond : FULL_RATE;
  const exact = typeof given === "object" ? given : undefined;
  const side = typeof given === "number" ? given : undefined;
  if (!width && !height) {
    const picture = exact ?? { width: side ?? DEFAULT_SIDE, height: side ?? DEFAULT_SIDE };
    return { viewer: { ...picture, maxRate }, enlargement: 1 };
  }
  const own = { width: width ?? DEFAULT_SIDE, height: height ?? DEFAULT_SIDE };
  const viewer: Viewer = { ...own, maxRate };
  if (exact) return { viewer, enlargement: exact.width / own.width };
  const enlargement = side ? side / longerSideOf(own) : 1;
  const enlarge = (pixels: number) => Math.max(1, Math.round(pixels * enlargement));
  return { viewer, enlargement, size: { width: enlarge(own.width), height: enlarge(own.height) } };
}

/** Drops each choice that the user has made, under the same option or under another. */
function withoutGiven(chosen: Settings, given: Settings): Settings {
  const { camera, shots, seamless, duration } = given;
  const overridden: Partial<Record<keyof Settings, unknown>> = {
    ...given,
    ...((camera ?? shots) && { camera: true, shots: true }),
    // With a duration, the planner chooses the steps and the rate.
    ...((hasFrameRate(given) || duration) && { fps: true }),
    ...(duration && { every: true, hold: true, holdFirst: true }),
    ...(seamless && { ticks: true }),
  };
  const kept = Object.entries(chosen).filter(
    ([key, value]) => value !== undefined && overridden[key as keyof Settings] === undefined,
  );
  return Object.fromEntries(kept);
}

function describeSkipped(skipped: string[]): string {
  const named = skipped
    .slice(0, MAX_SKIPPED_NAMED)
    .map((each) => (each.length > MAX_NAME_LENGTH ? `${each.slice(0, MAX_NAME_LENGTH)}...` : each));
  if (skipped.length > named.length) named.push(`${skipped.length - named.length} more`);
  return `the script was followed except for ${formatList(named, "and")}`;
}
