// Turns a notice into a warning. A notice only states a fact about a run, such as that a cell met
// the edge. The warning adds advice, which depends on the options that the user gave.
import { formatCount, formatNumbered, quoted, withCommas } from "../../core/text.js";
import type { Notice } from "../../plan/model/context.js";
import { formatGridSuffix } from "../../rules/topology.js";
import type { Settings } from "../options/settings.js";

const SHAPE_NAMES = {
  "dead-edged": "dead-edged grid",
  torus: "torus",
  klein: "Klein bottle",
  cross: "cross-surface",
  sphere: "sphere",
};

/** Gives undefined if the notice needs no warning under these settings. */
export function describeNotice(notice: Notice, settings: Settings): string | undefined {
  switch (notice.kind) {
    case "no cells":
      return "the pattern has no live cells";
    case "fills empty space":
      return describeB0(notice, settings);
    case "no cells in view":
      return describeEmptyView(settings);
    case "cut label":
      return `the label ${quoted(notice.text)} is cut to fit the picture; use a shorter --label, or a larger --size`;
    case "missing letters":
      return `the font has no ${quoted(notice.letters)}, so "?" is drawn in its place; give one that has it with --font`;
    case "unseen notes":
      return describeUnseenNotes(notice, settings);
    case "dropped cells":
      return `dropped ${formatCount(notice.count, "cell")} outside the file's own bounded grid`;
    case "replaced grid":
      return describeReplacedGrid(notice, settings);
    case "skipped lead-in":
      return describeSkippedLeadIn(notice, settings);
    case "needless dissolve":
      // Under --auto it is there for the patterns that turn out not to loop.
      return settings.seamless ? "--dissolve has no effect, since the loop is seamless" : undefined;
    case "crossed edge":
      return describeCrossedEdge(notice, settings);
  }
}

type NoticeOf<Kind> = Extract<Notice, { kind: Kind }>;

function describeB0(
  { rule, isEmulated }: NoticeOf<"fills empty space">,
  { auto }: Settings,
): string {
  const problem = `rule ${rule} has B0: empty space comes alive, so the picture may flash`;
  const options = auto ? "--grid none" : "--auto or --grid none";
  return isEmulated ? `${problem}; with ${options} it runs as in Golly, and does not` : problem;
}

/** The notes that --script adds come after the user's, and are often meant for other views. */
function describeUnseenNotes(notice: NoticeOf<"unseen notes">, { notes = [] }: Settings) {
  const numbers = notice.numbers.filter((number) => number <= notes.length);
  if (numbers.length === 0) return undefined;
  return `no frame shows ${formatNumbered("note", numbers)}; check the ticks, time and widths, and the place, which --axes helps to find`;
}

function describeEmptyView({ shots }: Settings): string {
  const remedy = shots
    ? "a --shot's at=R,C is in the pattern's own coordinates, with rows counting upward"
    : "show earlier ticks, or follow the cells with --camera follow";
  return `no live cell is in view at any tick that is shown; ${remedy}`;
}

/**
 * The pattern's own bounded grid is not used. There is no warning if the board has the same kind of
 * edges, and either keeps the grid's size or was given one by the user.
 */
function describeReplacedGrid(
  { own, edges, size }: NoticeOf<"replaced grid">,
  settings: Settings,
): string | undefined {
  const grid = `the pattern's own ${SHAPE_NAMES[own.shape]} (${formatGridSuffix(own)})`;
  if (settings.grid === "none")
    return `--grid none replaces ${grid} with the plane; leave it out to keep it`;
  const isSized = typeof settings.grid === "object";
  const isShifted = Boolean(own.shift?.x || own.shift?.y);
  // This is the value of --edges that makes the same kind of grid, or false if none does.
  const equivalentEdges =
    own.shape === "dead-edged" ? "dead" : own.shape === "torus" && !isShifted && "wrap";
  const keepsSize = size?.width === own.width && size.height === own.height;
  if (edges === equivalentEdges && (isSized || keepsSize)) return undefined;

  const given = [settings.edges && "--edges", isSized && "--grid"].filter(Boolean);
  const replacement = edges === "wrap" ? "another torus" : `${edges} edges`;
  if (given.length === 0) {
    // The user asked for no other board, so it was --auto that chose one.
    const why =
      size && !(own.width && own.height)
        ? "B0 would fill its open side at once"
        : "no board is large enough";
    return `--auto replaces ${grid} with ${size ? replacement : "the plane"}, since ${why}`;
  }
  const alternative =
    isSized && equivalentEdges ? `, or use --edges ${equivalentEdges} for one of this size` : "";
  return (
    `${given[0]} replaces ${grid} with ${replacement}; ` +
    `leave out ${given.join(" and ")} to keep it${alternative}`
  );
}

/** A --seamless loop begins only after the pattern has turned into something else. */
function describeSkippedLeadIn(
  { settlesAt, isOpen }: NoticeOf<"skipped lead-in">,
  { grid }: Settings,
): string {
  const framing = isOpen ? `${grid ? "" : " --grid fit"} --edges open` : "";
  const after = settlesAt > 0 ? `generation ${withCommas(settlesAt)}` : "its spaceships have gone";
  return (
    `--seamless shows only what is left after ${after}; ` +
    `for the whole story use --ticks auto${framing} in its place`
  );
}

/** A cell would have been born beyond a dead edge, so the run differs from one on the plane. */
function describeCrossedEdge(
  { generation }: NoticeOf<"crossed edge">,
  { offset }: Settings,
): string {
  const remedy = offset ? "--edges open or another --offset" : "--auto, --grid fit or --edges open";
  return (
    `the dead edge changes the outcome from tick ${generation + 1}; ` +
    `use ${remedy} to avoid it, or --edges dead to accept it`
  );
}
