// Sorts a film's tracks into the objects that may get labels, in the order in which they get room.
import { rarityOf } from "../../analysis/objects/names.js";
import { kindOf, type ObjectType } from "../../analysis/objects/object.js";
import { groupBy } from "../../core/group-by.js";
import type { Track } from "./tracks.js";

/** An object with no name and a longer code than this is labelled by its kind and its period. */
const MAX_CODE_LENGTH = 20;

/**
 * An object that may get a label. Its frames count on past the last of a loop if it has a track in
 * each of several cycles, as a gun's glider does.
 */
export interface Candidate {
  tracks: Track[];
  first: number;
  last: number;
}

/** All the tracks that have one name. */
export interface NameGroup {
  name: string;
  tracks: Track[];
  /** How many of them each frame has. */
  counts: Int32Array;
}

/**
 * The rarest come first: those of which the film has the fewest at once, or else soups make fewest.
 */
export function groupByName(tracks: Track[], frames: number): NameGroup[] {
  const byName = groupBy(tracks, ({ object: { type } }) => nameOf(type));
  return [...byName.values()]
    .map((same) => {
      const { type } = same[0]!.object;
      const counts = countInEachFrame(same, frames);
      const most = counts.reduce((a, b) => Math.max(a, b));
      return { name: nameOf(type), tracks: same, counts, most, rarity: rarityOf(type.code) };
    })
    .sort((a, b) => a.most - b.most || b.rarity - a.rarity);
}

function nameOf(type: ObjectType): string {
  const { code, name, period } = type;
  if (name && (name !== code || code.length <= MAX_CODE_LENGTH)) return name;
  return period > 1 ? `p${period} ${kindOf(type)}` : kindOf(type);
}

/**
 * Lists each group's longest candidate, then each group's second, and so on. `rank` counts those
 * turns.
 */
export function listInTurn(groups: NameGroup[], frames: number) {
  const all = groups.flatMap(({ name, tracks }) =>
    joinCycles(tracks, frames)
      .sort((a, b) => b.last - b.first - (a.last - a.first))
      .map((candidate, rank) => ({ candidate, name, rank })),
  );
  return all.sort((a, b) => a.rank - b.rank);
}

/** Makes one candidate of the tracks that follow one another in the cycles of a loop. */
function joinCycles(tracks: Track[], frames: number): Candidate[] {
  const followers = new Set(tracks.flatMap((track) => (track.next !== track && track.next) || []));
  return tracks
    .filter((track) => !followers.has(track))
    .map((start) => {
      const candidate = toCandidate(start);
      // What is always there gets two cycles, so that its label can run across the loop's end.
      if (start.next === start) return { tracks: [start, start], first: 0, last: 2 * frames - 1 };
      for (let { next } = start; next; next = next.next) {
        candidate.tracks.push(next);
        candidate.last += next.last + 1;
      }
      return candidate;
    });
}

export function toCandidate(track: Track): Candidate {
  return { tracks: [track], first: track.first, last: track.last };
}

export function countInEachFrame(
  ranges: { first: number; last: number }[],
  frames: number,
): Int32Array {
  const counts = new Int32Array(frames);
  for (const { first, last } of ranges)
    for (let at = first; at <= last; at++) counts[at % frames]!++;
  return counts;
}
