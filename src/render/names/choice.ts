// Chooses which objects get labels. While they are few, each gets one. When the picture is crowded,
// one of each kind does, with the number of that kind in view. The rarest kinds choose first.
import { clamp } from "../../core/arithmetic.js";
import { areaOf, type Size } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import type { Scheduler } from "../../core/scheduler.js";
import { withCommas } from "../../core/text.js";
import { listRuns } from "../notes/schedule.js";
import {
  type Candidate,
  countInEachFrame,
  groupByName,
  listInTurn,
  type NameGroup,
  toCandidate,
} from "./candidates.js";
import { type Label, LabelPlacer } from "./placer.js";
import type { NamedPanel, Scan } from "./scan.js";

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

export interface NamedLabel extends Label {
  textAt: (frame: number) => string;
}

export class LabelChooser {
  private readonly frames: number;
  private readonly groups: NameGroup[];
  private readonly maxLabels: number;
  private placer: LabelPlacer;
  private labels: NamedLabel[] = [];

  constructor(
    private readonly panel: NamedPanel,
    private readonly scan: Scan,
    private readonly measure: (text: string) => Size,
    private readonly scheduler: Scheduler,
  ) {
    this.frames = scan.views.length;
    this.groups = groupByName(scan.tracks, this.frames);
    this.maxLabels = Math.ceil(areaOf(panel.picture) / (AREA_PER_LABEL * panel.em * panel.em));
    this.placer = new LabelPlacer(panel, scan, this.maxLabels);
  }

  /** If the labels turn out not to fit where the picture seemed to have room, it chooses again. */
  async choose(): Promise<NamedLabel[]> {
    const totals = countInEachFrame(this.scan.tracks, this.frames);
    const isFull = this.smoothed(Array.from(totals, (total) => total > this.maxLabels));
    await this.placeAll(isFull);

    const labelled = countInEachFrame(this.labels, this.frames);
    const keepsChangingSides = this.keepsChangingSides();
    const crowded = this.smoothed(
      Array.from(totals, (total, frame) => {
        const lacksRoom = total - labelled[frame]! > Math.max(2, MAX_UNLABELLED_SHARE * total);
        return isFull[frame]! || lacksRoom || keepsChangingSides;
      }),
    );
    if (crowded.some((each, frame) => each !== isFull[frame])) await this.placeAll(crowded);
    return this.labels;
  }

  /**
   * In a close line of objects that a loop moves along, a label must change sides in every cycle.
   */
  private keepsChangingSides(): boolean {
    const byObject = groupBy(this.labels, ({ tracks }) => tracks[0]);
    const isLoop = this.panel.plan.loop !== undefined;
    return isLoop && [...byObject.values()].some(({ length }) => length > MAX_LABELS_IN_LOOP);
  }

  /**
   * Drops the brief crowds and the short gaps between crowds, at which labels would come and go.
   */
  private smoothed(crowded: boolean[]): boolean[] {
    const { plan, isTimed } = this.panel;
    if (plan.loop || !isTimed) return crowded.fill(crowded.includes(true));
    for (const [first, last] of listRuns(0, this.frames, (frame) => crowded[frame]!))
      if (!this.scan.isLongEnough(first, last)) crowded.fill(false, first, last + 1);
    for (const [first, last] of listRuns(0, this.frames, (frame) => !crowded[frame])) {
      const seconds = (last + 1 - first) * plan.timing.secondsPerFrame;
      if (first > 0 && seconds < MIN_UNCROWDED_SECONDS) crowded.fill(true, first, last + 1);
    }
    return crowded;
  }

  private async placeAll(crowded: boolean[]): Promise<void> {
    const { frames, groups } = this;
    this.placer = new LabelPlacer(this.panel, this.scan, this.maxLabels);
    this.labels = [];
    // A label that will stand for its kind starts before the crowd comes, so that it need not move.
    for (const { name, tracks, counts } of crowded.includes(true) ? groups : []) {
      const textAt = (frame: number) =>
        crowded[frame] && counts[frame]! > 1 ? `${name} ×${withCommas(counts[frame]!)}` : name;
      await this.fill(tracks.map(toCandidate), 0, frames - 1, textAt, true);
    }
    if (!crowded.includes(false)) return;

    const labelsByTrack = groupBy(this.labels, ({ tracks }) => tracks[0]!);
    for (const { candidate, name, rank } of listInTurn(groups, frames)) {
      const own = labelsByTrack.get(candidate.tracks[0]!) ?? [];
      const isOpen = (at: number) =>
        !crowded[at % frames] &&
        own.every(({ first, last }) => at < first - this.pause || at > last + this.pause);
      for (const [first, last] of listRuns(candidate.first, candidate.last + 1, isOpen))
        await this.fill([candidate], first, last, () => name, rank === 0);
    }
  }

  private get pause(): number {
    const { plan, isTimed } = this.panel;
    return isTimed ? Math.round(PAUSE_SECONDS / plan.timing.secondsPerFrame) : 0;
  }

  /**
   * Gives the best label to one of the candidates, and then does the same before it and after it.
   */
  private async fill(
    candidates: Candidate[],
    first: number,
    last: number,
    textAt: (frame: number) => string,
    mayCover: boolean,
  ): Promise<void> {
    const within = candidates
      .map((each) => ({
        ...each,
        first: Math.max(first, each.first),
        last: Math.min(last, each.last),
      }))
      .filter((each) => each.first <= each.last)
      .sort((a, b) => b.last - b.first - (a.last - a.first));
    const tries = clamp(FRAMES_TO_TRY / (last + 1 - first), MIN_OBJECTS_TO_TRY, FRAMES_TO_TRY / 10);
    let best: Label | undefined;
    for (const candidate of within.slice(0, tries)) {
      if (best && best.score > candidate.last - candidate.first) break;
      const label = this.placer.findLabel(
        candidate,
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
