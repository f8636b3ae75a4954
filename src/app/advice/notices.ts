// The warnings for a plan's notices. What to advise depends on which options the user gave.
import { formatCount, quoted, withCommas } from "../../core/text.js";
import type { Notice } from "../../plan/model/context.js";
import { formatGridSuffix } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";

const SHAPES = {
  "dead-edged": "dead-edged grid",
  torus: "torus",
  klein: "Klein bottle",
  cross: "cross-surface",
  sphere: "sphere",
};

export function describeNotice(notice: Notice, settings: Settings): string | undefined {
  switch (notice.kind) {
    case "no cells":
      return "the pattern has no live cells";
    case "fills empty space":
      return fillsEmptySpace(notice, settings);
    case "no cells in view":
      return noCellsInView(settings);
    case "cut label":
      return `the label ${quoted(notice.text)} is cut to fit the picture; use a shorter --label, or a larger --size`;
    case "missing letters":
      return `the font has no ${quoted(notice.letters)}, so the label has "?" in its place; choose other words with --label`;
    case "dropped cells":
      return `dropped ${formatCount(notice.count, "cell")} outside the file's own bounded grid`;
    case "replaced grid":
      return replacedGrid(notice, settings);
    case "skipped lead-in":
      return skippedStory(notice, settings);
    case "spill":
      return spill(notice, settings);
  }
}

type Of<Kind> = Extract<Notice, { kind: Kind }>;

function fillsEmptySpace(
  { rule, isEmulated: hasStandIns }: Of<"fills empty space">,
  { auto }: Settings,
): string {
  const problem = `rule ${rule} has B0: empty space comes alive, so the picture may flash`;
  const options = auto ? "--grid none" : "--auto or --grid none";
  return hasStandIns ? `${problem}; with ${options} it runs as in Golly, and does not` : problem;
}

function noCellsInView({ shots }: Settings): string {
  const remedy = shots
    ? "a --shot's at=R,C is in the pattern's own coordinates, with rows counting upward"
    : "show earlier ticks, or follow the cells with --camera follow";
  return `no live cell is in view at any tick that is shown; ${remedy}`;
}

/** Nothing is said when the options come to the same edges as the pattern's own. */
function replacedGrid(
  { own, edges, size }: Of<"replaced grid">,
  settings: Settings,
): string | undefined {
  const grid = `the pattern's own ${SHAPES[own.shape]} (${formatGridSuffix(own)})`;
  if (settings.grid === "none")
    return `--grid none replaces ${grid} with the plane; leave it out to keep it`;
  const isSized = typeof settings.grid === "object";
  const isShifted = Boolean(own.shift?.x || own.shift?.y);
  const sameEdges =
    own.shape === "dead-edged" ? "dead" : own.shape === "torus" && !isShifted && "wrap";
  const keepsSize = size?.width === own.width && size.height === own.height;
  if (edges === sameEdges && (isSized || keepsSize)) return undefined;

  const given = [settings.edges && "--edges", isSized && "--grid"].filter(Boolean);
  const replacement = edges === "wrap" ? "another torus" : `${edges} edges`;
  if (given.length === 0) {
    const why =
      size && !(own.width && own.height)
        ? "B0 would fill its open side at once"
        : "no board is large enough";
    return `--auto replaces ${grid} with ${size ? replacement : "the plane"}, since ${why}`;
  }
  const orJoin = isSized && sameEdges ? `, or use --edges ${sameEdges} for one of this size` : "";
  return (
    `${given[0]} replaces ${grid} with ${replacement}; ` +
    `leave out ${given.join(" and ")} to keep it${orJoin}`
  );
}

function skippedStory({ settlesAt, isOpen }: Of<"skipped lead-in">, { grid }: Settings): string {
  const framing = isOpen ? `${grid ? "" : " --grid fit"} --edges open` : "";
  const after = settlesAt > 0 ? `generation ${withCommas(settlesAt)}` : "its spaceships have gone";
  return (
    `--seamless shows only what is left after ${after}; ` +
    `for the whole story use --ticks auto${framing} in its place`
  );
}

function spill({ generation }: Of<"spill">, { offset }: Settings): string {
  const remedy = offset ? "--edges open or another --offset" : "--auto, --grid fit or --edges open";
  return (
    `the dead edge changes the outcome from tick ${generation + 1}; ` +
    `use ${remedy} to avoid it, or --edges dead to accept it`
  );
}
