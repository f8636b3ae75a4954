// Chooses which objects get labels. While they are few, each gets one. When the picture is crowded,
// one of each kind does, with the number of that kind in view. The rarest kinds choose first.
import { rarityOf } from "../../analysis/objects/names.js";
import { kindOf, type ObjectType } from "../../analysis/objects/object.js";
import { clamp } from "../../core/arithmetic.js";
import { areaOf, type Size } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import type { Scheduler } from "../../core/scheduler.js";
import { withCommas } from "../../core/text.js";
import { listRuns } from "../notes/schedule.js";
import { type Label, LabelPlacer, type Subject } from "./placer.js";
import type { Panel, Scan } from "./scan.js";
import type { Track } from "./tracks.js";

/** A picture has room for one label in each area of this many square ems. */
const AREA_PER_LABEL = 70;
/** It is crowded too if more than this share of its objects find no room for their labels. */
const MAX_UNLABELLED_SHARE = 0.3;
/** So is a loop in which one object needs more labels than this. */
const MAX_LABELS_IN_LOOP = 3;
/** It stays crowded unless it has been otherwise for this long. */
const MIN_UNCROWDED_SECONDS = 3;
/** Between two labels of one object, or of one kind, there are this many seconds with none. */
const PAUSE_SECONDS = 0.2;
/** The objects that are tried for a kind's one label have about this many frames in all. */
const FRAMES_TO_TRY = 2500;
const MIN_OBJECTS_TO_TRY = 8;
const MAX_NAME_LENGTH = 30;

export interface NamedLabel extends Label {
  textAt: (frame: number) => string;
}

/** All the tracks of one object, in any orientation. */
interface Kind {
  name: string;
  tracks: Track[];
  /** How many of them each frame has. */
  counts: Int32Array;
}

export class LabelChooser {
  private readonly frames: number;
  private readonly kinds: Kind[];
  private placer: LabelPlacer;
  private labels: NamedLabel[] = [];

  constructor(
    private readonly panel: Panel,
    private readonly scan: Scan,
    private readonly measure: (text: string) => Size,
    private readonly scheduler: Scheduler,
  ) {
    this.frames = scan.views.length;
    this.kinds = listKinds(scan.tracks, this.frames);
    this.placer = new LabelPlacer(panel, scan);
  }

  async choose(): Promise<NamedLabel[]> {
    const { picture, em } = this.panel;
    const totals = countInEachFrame(this.scan.tracks, this.frames);
    const room = Math.max(1, areaOf(picture) / (AREA_PER_LABEL * em * em));
    const isFull = this.steadied((frame) => totals[frame]! > room);
    await this.placeAll(isFull);

    const labelled = countInEachFrame(this.labels, this.frames);
    // In a close line of objects that a loop moves along, the labels would change sides in every cycle.
    const hops = [...groupBy(this.labels, ({ tracks }) => tracks[0]).values()].some(
      ({ length }) => length > MAX_LABELS_IN_LOOP && this.panel.plan.loop,
    );
    const lacksRoom = (frame: number) =>
      !isFull[frame] &&
      (hops ||
        totals[frame]! - labelled[frame]! > Math.max(2, MAX_UNLABELLED_SHARE * totals[frame]!));
    const lacking = listRuns(0, this.frames, lacksRoom).filter((run) =>
      this.scan.isLongEnough(...run),
    );
    if (lacking.length === 0) return this.labels;
    const isInRun = (frame: number) =>
      lacking.some(([first, last]) => frame >= first && frame <= last);
    await this.placeAll(this.steadied((frame) => isFull[frame]! || isInRun(frame)));
    return this.labels;
  }

  /** Fills in the short gaps between crowded frames. A loop is crowded throughout or not at all. */
  private steadied(isCrowded: (frame: number) => boolean): boolean[] {
    const { plan, isTimed } = this.panel;
    const crowded = Array.from({ length: this.frames }, (_, frame) => isCrowded(frame));
    if (plan.loop || !isTimed) return crowded.fill(crowded.includes(true));
    for (const [first, last] of listRuns(
      crowded.indexOf(true),
      this.frames,
      (at) => !crowded[at],
    )) {
      const seconds = (last + 1 - first) * plan.timing.secondsPerFrame;
      if (first > 0 && seconds < MIN_UNCROWDED_SECONDS) crowded.fill(true, first, last + 1);
    }
    return crowded;
  }

  private async placeAll(crowded: boolean[]): Promise<void> {
    const { frames, kinds } = this;
    this.placer = new LabelPlacer(this.panel, this.scan);
    this.labels = [];
    // A label that will stand for its kind starts before the crowd comes, so that it need not move.
    for (const { name, tracks, counts } of crowded.includes(true) ? kinds : []) {
      const textAt = (frame: number) =>
        crowded[frame] && counts[frame]! > 1 ? `${name} ×${withCommas(counts[frame]!)}` : name;
      await this.fill(tracks.map(toSubject), 0, frames - 1, textAt, true);
    }

    const labelsByTrack = groupBy(this.labels, ({ tracks }) => tracks[0]!);
    for (const { subject, name, rank } of crowded.includes(false)
      ? listInTurn(kinds, frames)
      : []) {
      const own = labelsByTrack.get(subject.tracks[0]!) ?? [];
      const isOpen = (at: number) =>
        !crowded[at % frames] &&
        own.every(({ first, last }) => at < first - this.pause || at > last + this.pause);
      for (const [first, last] of listRuns(subject.first, subject.last + 1, isOpen))
        await this.fill([subject], first, last, () => name, rank === 0);
    }
  }

  private get pause(): number {
    const { plan, isTimed } = this.panel;
    return isTimed ? Math.round(PAUSE_SECONDS / plan.timing.secondsPerFrame) : 0;
  }

  /** Gives the best label to one of the subjects, and then does the same before it and after it. */
  private async fill(
    subjects: Subject[],
    first: number,
    last: number,
    textAt: (frame: number) => string,
    mayCover: boolean,
  ): Promise<void> {
    const within = subjects
      .map((each) => ({
        ...each,
        first: Math.max(first, each.first),
        last: Math.min(last, each.last),
      }))
      .filter((each) => each.first <= each.last)
      .sort((a, b) => b.last - b.first - (a.last - a.first));
    const tries = clamp(FRAMES_TO_TRY / (last + 1 - first), MIN_OBJECTS_TO_TRY, FRAMES_TO_TRY / 10);
    let best: Label | undefined;
    for (const subject of within.slice(0, tries)) {
      if (best && best.score > subject.last - subject.first) break;
      const label = this.placer.findLabel(
        subject,
        (frame) => this.measure(textAt(frame)),
        mayCover,
      );
      if (label && label.score > (best?.score ?? 0)) best = label;
      if (this.scheduler.due) await this.scheduler.yield();
    }
    if (!best) return;
    this.placer.place(best);
    this.labels.push({ ...best, textAt });
    await this.fill(within, first, best.first - 1 - this.pause, textAt, mayCover);
    await this.fill(within, best.last + 1 + this.pause, last, textAt, mayCover);
  }
}

/** The rarest come first: those of which the film has the fewest at once, or else soups make fewest. */
function listKinds(tracks: Track[], frames: number): Kind[] {
  const byCode = groupBy(tracks, ({ object: { type } }) => type.code ?? kindOf(type));
  return [...byCode.values()]
    .map((same) => {
      const { type } = same[0]!.object;
      const counts = countInEachFrame(same, frames);
      const most = counts.reduce((a, b) => Math.max(a, b));
      return { name: nameOf(type), tracks: same, counts, most, rarity: rarityOf(type.code) };
    })
    .sort((a, b) => a.most - b.most || b.rarity - a.rarity);
}

function nameOf(type: ObjectType): string {
  const name = type.name ?? kindOf(type);
  return name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH / 2)}…` : name;
}

/** Lists each kind's longest subject, then each kind's second, and so on. `rank` counts those turns. */
function listInTurn(kinds: Kind[], frames: number) {
  const all = kinds.flatMap(({ name, tracks }) =>
    joinCycles(tracks, frames)
      .sort((a, b) => b.last - b.first - (a.last - a.first))
      .map((subject, rank) => ({ subject, name, rank })),
  );
  return all.sort((a, b) => a.rank - b.rank);
}

/** Makes one subject of the tracks that follow one another in the cycles of a loop. */
function joinCycles(tracks: Track[], frames: number): Subject[] {
  const followers = new Set(tracks.flatMap((track) => (track.next !== track && track.next) || []));
  return tracks
    .filter((track) => !followers.has(track))
    .map((start) => {
      const subject = toSubject(start);
      // What is always there gets two cycles, so that its label can run across the loop's end.
      if (start.next === start) return { tracks: [start, start], first: 0, last: 2 * frames - 1 };
      for (let { next } = start; next; next = next.next) {
        subject.tracks.push(next);
        subject.last += next.last + 1;
      }
      return subject;
    });
}

function toSubject(track: Track): Subject {
  return { tracks: [track], first: track.first, last: track.last };
}

function countInEachFrame(ranges: { first: number; last: number }[], frames: number): Int32Array {
  const counts = new Int32Array(frames);
  for (const { first, last } of ranges)
    for (let at = first; at <= last; at++) counts[at % frames]!++;
  return counts;
}
