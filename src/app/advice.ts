// Warnings about a run that shows less, or something else, than the user may think.
import type { Box } from "../core/geometry.js";
import { LIMITS } from "../core/limits.js";
import { grouped } from "../core/text.js";
import type { Pattern } from "../formats/reader/reader.js";
import type { Settings } from "./options/settings.js";
import { type BoundedGrid, gridSuffix } from "../rules/bounded-grid.js";
import type { Repeating } from "../plan/loop-box.js";
import type { Plan } from "../plan/plan.js";
import type { Space } from "../plan/board.js";

const SHAPES = {
  plane: "dead-edged grid",
  torus: "torus",
  klein: "Klein bottle",
  cross: "cross-surface",
  sphere: "sphere",
};

/** For a pattern whose own grid gave way to the user's options, unless they come to the same. */
export function replacedGridWarning(
  own: BoundedGrid,
  space: Space,
  settings: Settings,
): string | undefined {
  const isSized = typeof settings.grid === "object";
  const isShifted = Boolean(own.shift?.x || own.shift?.y);
  const sameEdges = own.shape === "plane" ? "dead" : own.shape === "torus" && !isShifted && "wrap";
  const keepsSize = space.board?.width === own.width && space.board.height === own.height;
  if (space.edges === sameEdges && (isSized || keepsSize)) return undefined;

  const given = [settings.edges && "--edges", isSized && "--grid"].filter(Boolean);
  const replacement = space.edges === "wrap" ? "another torus" : `${space.edges} edges`;
  const orJoin = isSized && sameEdges ? `, or use --edges ${sameEdges} for one of this size` : "";
  return (
    `${given[0]} replaces the pattern's own ${SHAPES[own.shape]} (${gridSuffix(own)}) with ${replacement}; ` +
    `leave out ${given.join(" and ")} to keep it${orJoin}`
  );
}

/** For a loop that begins only after the pattern has turned into something else. */
export function skippedStoryWarning(
  fate: Repeating,
  space: Space,
  { from = 1, grid }: Settings,
): string | undefined {
  const { settlesAt, ending } = fate;
  const isGun = ending.fired.length > 0;
  // A gun that is filling its stream is already the gun that the loop shows.
  const hasStory = isGun ? settlesAt > ending.period : settlesAt > 0 || ending.strays.length > 0;
  if (!hasStory || (from > 1 && from > settlesAt)) return undefined;
  const framing = space.edges !== "open" ? "" : `${grid ? "" : " --grid fit"} --edges open`;
  const after = settlesAt > 0 ? `generation ${grouped(settlesAt)}` : "its spaceships have gone";
  return (
    `--seamless shows only what is left after ${after}; ` +
    `for the whole story use --ticks auto${framing} in its place`
  );
}

/** How to get the cells that are off the board into a CSV or an RLE. `world` is the box of them all. */
export function keepAllCellsAdvice(
  { pattern, span }: Plan,
  settings: Settings,
  world: Box,
): string {
  if (Math.max(world.width, world.height) > LIMITS.boardSide) {
    return "they spread wider than any board, so end the run sooner and use --grid fit --edges dead";
  }
  const options = "--grid fit --edges dead";
  const ticks = settings.seamless ? `--from ${span.first + 1} --ticks ${span.length} ` : "";
  const dropped = [settings.seamless && "--seamless", settings.offset && "--offset"].filter(
    Boolean,
  );
  const without = dropped.length > 0 ? `, without ${dropped.join(" and ")},` : "";
  return `${savedSoupFirst(pattern, settings)}${ticks}${options}${without} keeps all`;
}

/** A soup takes its size from --grid, so --grid fit would make another. */
function savedSoupFirst({ format }: Pattern, { grid }: Settings): string {
  const isSized = format === "random" && typeof grid === "object";
  return isSized ? "save the soup with --ticks 1 --out soup.rle, and on that file " : "";
}
