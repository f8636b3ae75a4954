// Finds room for labels, one after another. A label keeps to one side of its object for as long as
// it shows, so it takes the side that stays free the longest:
//
//     frames ->     0 . . . . . . . . . . . . . . . 99
//     above           -------      ----
//     below              ----------------------         this one
//     right                 ---            ------
//
// A side is free if the text would cover no active cell and no label that has been placed.
import { envelopeOf, kindOf, type LifeObject } from "../../analysis/objects/object.js";
import { toOffset } from "../../cells/pattern.js";
import {
  type Box,
  boxAround,
  gapBetween,
  grown,
  isInside,
  type Size,
} from "../../core/geometry.js";
import { centreOf } from "../../plan/camera/views.js";
import { type Note, travelOf } from "../../plan/model/note.js";
import { generationAt } from "../../plan/model/span.js";
import { isOnGrid } from "../../rules/topology.js";
import { findShape, listNameBoxes, moveInside, pointsOf } from "../notes/placement.js";
import { EDGE_GAP } from "../notes/text-placer.js";
import type { Panel, Scan } from "./scan.js";
import type { Track } from "./tracks.js";

/** How many places `listNameBoxes` gives. */
const SIDES = 8;
/** A frame in which a label covers other objects counts for this much less, times the share covered. */
const COVER_PENALTY = 3;
/** It still counts for this much. */
const MIN_FRAME_SCORE = 0.1;

/**
 * An object that may get a label. Its frames count on past the last of a loop if it has a track in
 * each of several cycles, as a gun's glider does.
 */
export interface Subject {
  tracks: Track[];
  first: number;
  last: number;
}

export interface Label extends Subject {
  /** An index into `listNameBoxes`. */
  side: number;
  score: number;
  /** For each of its frames. */
  boxes: { outline: Box; text: Box }[];
}

export class LabelPlacer {
  /** The boxes of the labels that have been placed in each frame. */
  private readonly taken: Label["boxes"][];

  constructor(
    private readonly panel: Panel,
    private readonly scan: Scan,
  ) {
    this.taken = scan.views.map(() => []);
  }

  /**
   * Finds the best label for a subject within its frames, if one can show for long enough. Unless
   * `mayCover`, it keeps off other objects too.
   */
  findLabel(
    subject: Subject,
    sizeAt: (frame: number) => Size,
    mayCover: boolean,
  ): Label | undefined {
    const { scan, taken } = this;
    const count = taken.length;
    const places = this.listPlaces(subject, sizeAt);
    let best: Label | undefined;
    for (let side = 0; side < SIDES; side++) {
      let label: Label | undefined;
      for (let at = subject.first; at <= subject.last + 1; at++) {
        const frame = at % count;
        const place = places[at - subject.first];
        const boxes = place && { outline: place.outline, text: place.texts[side]! };
        const cover = boxes ? scan.objects.shareIn(frame, boxes.text) : 1;
        // In a loop, the same label may be in this frame already, from an earlier cycle.
        const earlier = label?.boxes[label.boxes.length - count];
        const isFree = boxes && (mayCover || cover === 0) && this.isFree(frame, boxes, earlier);
        if (isFree) {
          label ??= { tracks: subject.tracks, first: at, last: at, side, score: 0, boxes: [] };
          label.last = at;
          label.score += Math.max(MIN_FRAME_SCORE, 1 - COVER_PENALTY * cover);
          label.boxes.push(boxes);
        } else {
          if (label && label.score > (best?.score ?? 0) && this.isLongEnough(label)) best = label;
          label = undefined;
        }
      }
    }
    return best;
  }

  place({ first, boxes }: Label): void {
    boxes.forEach((each, at) => this.taken[(first + at) % this.taken.length]!.push(each));
  }

  /** A label that comes late may be brief, if it is for all that is seen of an object that stays. */
  private isLongEnough({ tracks: [track], first, last }: Label): boolean {
    const staysToEnd = track!.outlastsFilm === true && last === this.taken.length - 1;
    return staysToEnd || this.scan.isLongEnough(first, last);
  }

  private isFree(
    frame: number,
    own: Label["boxes"][number],
    earlier: typeof own | undefined,
  ): boolean {
    const isApart = ({ outline, text }: typeof own) =>
      gapBetween(own.text, text) > 1 &&
      gapBetween(own.text, outline) > 0 &&
      gapBetween(own.outline, text) > 0;
    return (
      this.taken[frame]!.every(isApart) &&
      (!earlier || isApart(earlier)) &&
      this.scan.action.shareIn(frame, own.text) === 0
    );
  }

  /** For each of the subject's frames in which it is in the picture, lists where its text may go. */
  private listPlaces({ tracks, first, last }: Subject, sizeAt: (frame: number) => Size) {
    const { plan, picture, em } = this.panel;
    const { views } = this.scan;
    const room = grown(picture, -EDGE_GAP);
    const notes = tracks.map(({ object }) => toNote(object, this.panel));
    const starts = tracks.map(({ object }) => centreOf(envelopeOf(object, 0)));
    return Array.from({ length: last + 1 - first }, (_, at) => {
      const frame = (first + at) % views.length;
      const cycle = Math.floor((first + at) / views.length);
      const travel = travelOf(
        notes[cycle]!,
        plan.loop?.drift,
        generationAt(plan.span, frame),
      ).exact;
      const shape = findShape(
        { ...notes[cycle]!, side: 0 },
        plan.pattern,
        views[frame]!.movedBy(travel),
        em,
      );
      const outline = boxAround(pointsOf(shape));
      const { x, y } = centreOf(outline);
      // A note jumps to the far side of a torus as its middle crosses an edge.
      const hasWrapped = !isOnGrid(
        plan.topology,
        starts[cycle]!.x + travel.x,
        starts[cycle]!.y + travel.y,
      );
      if (hasWrapped || !isInside(picture, x, y)) return undefined;
      const texts = listNameBoxes(shape, sizeAt(frame), em, picture);
      return { outline, texts: texts.map((box) => moveInside(box, room)) };
    });
  }
}

/** Gives the note that outlines an object and goes with it. Like any note, it counts from tick 1. */
export function toNote(object: LifeObject, { plan, em }: Panel): Note {
  const { pattern, loop } = plan;
  const { x, y, width, height } = envelopeOf(object, 0);
  const { period, shift } = object.type;
  // In a loop that follows a spaceship, a note with no move would go along with the view.
  const hasMove = kindOf(object.type) === "spaceship" || loop?.drift;
  return {
    box: [toOffset(pattern, { x, y }), toOffset(pattern, { x: x + width - 1, y: y + height - 1 })],
    move: hasMove ? { by: { r: 0 - shift.y, c: shift.x }, period } : undefined,
    size: em,
  };
}
