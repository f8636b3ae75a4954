// Chooses a few colours to stand for many, by Heckbert's median cut. The colours start as one
// group, and the group that its own mean fits worst is split in two until there are enough.
import type { Rgb } from "../colours/colour.js";

export interface CountedColour {
  colour: Rgb;
  /** How many pixels have it. */
  count: number;
}

interface Group {
  members: CountedColour[];
  mean: number[];
  /**
   * The channel along which the members are most spread, and their weighted squared error in it.
   */
  channel: number;
  error: number;
}

/** If there are no more than `wanted` colours, each stands for itself. */
export function cutColours(colours: CountedColour[], wanted: number): Rgb[] {
  if (colours.length <= wanted) return colours.map(({ colour }) => colour);
  const groups = [toGroup(colours)];
  while (groups.length < wanted) {
    const worst = groups.reduce((a, b) => (b.error > a.error ? b : a));
    const { members, mean, channel } = worst;
    const isLow = ({ colour }: CountedColour) => colour[channel]! <= mean[channel]!;
    const halves = [members.filter(isLow), members.filter((member) => !isLow(member))];
    groups.splice(groups.indexOf(worst), 1, ...halves.map(toGroup));
  }
  return groups.map(chooseColour);
}

/**
 * A colour's weight is the square root of its count. By the count itself, the background would take
 * nearly all of the palette, and small things such as text would get none.
 */
function toGroup(members: CountedColour[]): Group {
  let total = 0;
  const sums = [0, 0, 0];
  const squares = [0, 0, 0];
  for (const { colour, count } of members) {
    const weight = Math.sqrt(count);
    total += weight;
    for (let at = 0; at < 3; at++) {
      sums[at]! += weight * colour[at]!;
      squares[at]! += weight * colour[at]! * colour[at]!;
    }
  }
  const mean = sums.map((sum) => sum / total);
  const errors = squares.map((square, at) => square - sums[at]! * mean[at]!);
  const error = Math.max(...errors);
  return { members, mean, channel: errors.indexOf(error), error: members.length > 1 ? error : 0 };
}

/** A colour that has most of its group's pixels is a flat area, and is kept exactly. */
function chooseColour({ members, mean }: Group): Rgb {
  const pixels = members.reduce((sum, { count }) => sum + count, 0);
  return members.find(({ count }) => count > pixels / 2)?.colour ?? (mean.map(Math.round) as Rgb);
}
