// Turns the views of a script's waypoints into shots, or into one camera.
import type { Pattern } from "../../cells/pattern.js";
import { added, scaled } from "../../core/geometry.js";
import { widthToShow } from "../../plan/camera/views.js";
import type { Keyframe } from "../../plan/model/options.js";
import type { Settings } from "../options/settings.js";
import { type Script, uses, type Waypoint } from "./model.js";
import { toMove, toShotCell } from "./places.js";

const VIEW_COMMANDS = ["X", "Y", "Z", "ZOOM", "TRACK", "TRACKLOOP"];

/** What a script is played in. */
export interface Viewer {
  /** The width and the height of LifeViewer's window, which its zooms apply to. */
  width: number;
  height: number;
  /** The highest frame rate that the output can have. */
  maxRate: number;
}

export function isSameView(a: Waypoint, b: Waypoint): boolean {
  return a.fits ? b.fits : !b.fits && a.x === b.x && a.y === b.y && a.zoom === b.zoom;
}

/** With no ZOOM, LifeViewer opens with the pattern filling its window. */
export function viewWidthOf({ zoom }: Waypoint, { size }: Pattern, viewer: Viewer): number {
  const width = zoom ? viewer.width / zoom : widthToShow(size, viewer.width / viewer.height);
  return Math.min(2 ** 52, Math.max(1, Math.round(width)));
}

export function toKeyframe(
  waypoint: Waypoint,
  { track }: Script,
  pattern: Pattern,
  viewer: Viewer,
): Keyframe {
  if (waypoint.fits) return { at: "whole" };
  const place = track ? added(waypoint, scaled(track, waypoint.generation)) : waypoint;
  const width = viewWidthOf(waypoint, pattern, viewer);
  return { at: toShotCell(pattern, place), width, move: track && toMove(track) };
}

/** Chooses the camera for a film in which the script's view never changes. */
export function chooseCamera(
  script: Script,
  keyframe: Keyframe,
  pattern: Pattern,
  given: Settings,
): Settings {
  if (keyframe.at === "whole") return { camera: "follow" };
  if (!uses(script, VIEW_COMMANDS)) {
    // LifeViewer runs on the plane, so the default board with its dead edges would not do.
    return given.auto || given.grid || given.edges || pattern.ownGrid ? {} : { camera: "whole" };
  }
  // A loop follows its subject by itself.
  if (given.seamless || !keyframe.move) return { shots: [{ ...keyframe, move: undefined }] };
  const first = given.from ? given.from - 1 : script.startFrom;
  return { shots: [{ ...keyframe, generation: first }] };
}
