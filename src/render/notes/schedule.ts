// Works out in which frames each note shows, how it fades in and out, and what it says.
//
// A loop's generations come round again, so there a note's ticks stand for the same part of every
// cycle. In a loop of 30 that starts at tick 61, ticks=5-10 shows at ticks 65 to 70, with a lag of
// 60. A note that moves across the loop's picture starts afresh in each cycle, so if its ticks are
// longer than a cycle it shows in several places at once, as a gun's gliders do.
import { findFirst, modulo } from "../../core/arithmetic.js";
import { isZero, vectorBetween } from "../../core/geometry.js";
import {
  generationsOf,
  isCaption,
  movesWithinLoop,
  type PlannedNote,
  type Range,
  wrappedTravelOf,
} from "../../plan/model/note.js";
import { frameStartOf, type Plan } from "../../plan/model/plan.js";
import { frameCount, generationAt, lastGenerationOf } from "../../plan/model/span.js";
import { RAMP_STEPS } from "../colours/palette.js";
import { formatLabel } from "../page/label-text.js";

export const FADE_SECONDS = 0.3;
const MAX_SHOWINGS_AT_ONCE = 32;

/** An unbroken run of frames that have a note. */
export interface Showing {
  note: PlannedNote;
  first: number;
  last: number;
  lag: number;
  /** A note that is there when the film starts or ends does not fade there. */
  fadesIn: boolean;
  fadesOut: boolean;
  /** An object's name has this in place of slots, since its count may change. */
  textAt?: (frame: number) => string;
  /** How it was last shown. */
  shown?: ShownNote;
}

/** It is the same object from frame to frame, for as long as it does not change. */
export interface ShownNote {
  note: PlannedNote;
  lag: number;
  /** With its slots filled. */
  text: string | undefined;
  /** It is above 0, and a whole number of a ramp's steps. */
  opacity: number;
}

export class NoteSchedule {
  private readonly count: number;
  readonly showings: Showing[];

  /** `widthAt` gives how many cells a frame shows across. */
  constructor(
    private readonly plan: Plan,
    private readonly widthAt: (frame: number) => number,
    private readonly fades: boolean,
    names: Showing[],
  ) {
    const notes = plan.notes ?? [];
    this.count = frameCount(plan.span);
    // Users write ticks=1-10 and then ticks=10-20, and mean one caption at a time.
    const captionStarts = new Set(notes.filter(isCaption).map(({ ticks }) => ticks?.[0]));
    this.showings = notes.flatMap((note) => {
      const [from, to] = generationsOf(note);
      const givesWay = isCaption(note) && to > from && captionStarts.has(to + 1);
      return this.listShowings(note, [from, givesWay ? to - 1 : to]);
    });
    for (const name of names) this.showings.push({ ...name });
  }

  /** Lists the notes of a frame, in the order in which they were given. */
  notesAt(frame: number, countCells: () => number | bigint): ShownNote[] {
    const { pattern, span } = this.plan;
    let population: number | bigint | undefined;
    const fillLine = (line: string) =>
      formatLabel(line, pattern, generationAt(span, frame), () => (population ??= countCells()));
    const shown: ShownNote[] = [];
    for (const showing of this.showings) {
      if (frame < showing.first || frame > showing.last) continue;
      const { note, lag, shown: last } = showing;
      const isKnown = last && !note.text?.includes("{");
      const text =
        showing.textAt?.(frame) ??
        (isKnown ? last.text : note.text?.split("\n").map(fillLine).join("\n"));
      const opacity = this.fades ? this.opacityAt(showing, frame) : 1;
      if (last?.opacity !== opacity || last.text !== text)
        showing.shown = { note, lag, text, opacity };
      shown.push(showing.shown!);
    }
    return shown;
  }

  private listShowings(note: PlannedNote, generations: Range): Showing[] {
    const { span, loop } = this.plan;
    const { count } = this;
    const [start, end] = note.time ?? [0, Infinity];
    const [narrowest, widest] = note.widths ?? [0, Infinity];
    const middleOf = (frame: number) =>
      (frameStartOf(this.plan, frame) + frameStartOf(this.plan, frame + 1)) / 2;
    const firstInTime = findFirst(count, (frame) => middleOf(frame) >= start);
    const endInTime = findFirst(count, (frame) => middleOf(frame) >= end);
    const suits = (frame: number) =>
      frame >= firstInTime &&
      frame < endInTime &&
      (!note.widths || (this.widthAt(frame) >= narrowest && this.widthAt(frame) <= widest));

    return this.listCycles(note, generations).flatMap(({ from, to, lag }) => {
      const first = findFirst(count, (frame) => generationAt(span, frame) >= from);
      const stop = findFirst(count, (frame) => generationAt(span, frame) > to);
      const runs = note.widths
        ? listRuns(first, stop, suits)
        : [[Math.max(first, firstInTime), Math.min(stop, endInTime) - 1] as const];
      // In a loop, the frame before the first is the last.
      const comesRound = !loop || (from < span.first && suits(count - 1));
      const goesRound = !loop || (to > lastGenerationOf(span) && suits(0));
      return runs
        .filter(([first, last]) => first <= last)
        .map(([first, last]) => ({
          note,
          first,
          last,
          lag,
          fadesIn: first > 0 || !comesRound,
          fadesOut: last < count - 1 || !goesRound,
        }));
    });
  }

  /** Lists the ranges of generations in which a note shows. Only a loop has more than one. */
  private listCycles(note: PlannedNote, [from, givenEnd]: Range) {
    const { span, loop } = this.plan;
    if (!loop) return [{ from, to: givenEnd, lag: 0 }];
    const { cycle: length } = loop;
    const travelAt = (generation: number) => wrappedTravelOf(this.plan, note, generation, 0).exact;
    const goesRoundTorus = !loop.drift && isZero(vectorBetween(travelAt(0), travelAt(length)));
    const moves = movesWithinLoop(note, loop) && !goesRoundTorus;
    // With no end of its own, a note lasts until the loop starts again.
    const isOpen = givenEnd === Infinity && !(moves && note.ticks);
    const to = isOpen ? from + modulo(loop.first - 1 - from, length) : givenEnd;
    if (!moves && (!note.ticks || to - from + 1 >= length))
      return [{ from: -Infinity, to: Infinity, lag: 0 }];

    const latest = Math.floor((lastGenerationOf(span) - from) / length) * length;
    const showings = MAX_SHOWINGS_AT_ONCE + loop.length / length - 1;
    return Array.from({ length: showings }, (_, at) => latest - at * length)
      .filter((lag) => to + lag >= span.first)
      .map((lag) => ({ from: from + lag, to: to + lag, lag }));
  }

  /** A brief showing fades more quickly, so that it is still seen in full. */
  private opacityAt({ first, last, fadesIn, fadesOut }: Showing, frame: number): number {
    const fadeFrames = FADE_SECONDS / this.plan.timing.secondsPerFrame;
    const isFading =
      (fadesIn && frame - first < fadeFrames) || (fadesOut && last - frame < fadeFrames);
    if (!isFading) return 1;
    const start = frameStartOf(this.plan, first);
    const end = frameStartOf(this.plan, last + 1);
    const seconds = Math.min(
      fadesIn ? frameStartOf(this.plan, frame + 1) - start : Infinity,
      fadesOut ? end - frameStartOf(this.plan, frame) : Infinity,
    );
    const longestFade = (end - start) / (fadesIn && fadesOut ? 3 : 1.5);
    const share = Math.min(1, seconds / Math.min(FADE_SECONDS, longestFade));
    return Math.max(1, Math.round(share * RAMP_STEPS)) / RAMP_STEPS;
  }
}

/** Lists the first and the last frame of each run, from `first` up to `stop`, in which it holds. */
export function listRuns(first: number, stop: number, holds: (frame: number) => boolean): Range[] {
  const runs: Range[] = [];
  for (let frame = first; frame < stop; frame++) {
    if (!holds(frame)) continue;
    if (runs.at(-1)?.[1] === frame - 1) runs.at(-1)![1] = frame;
    else runs.push([frame, frame]);
  }
  return runs;
}

export function isSameList(a: ShownNote[], b: ShownNote[]): boolean {
  return a.length === b.length && a.every((each, at) => each === b[at]);
}
