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
  added,
  areaOf,
  type Box,
  boxAround,
  gapBetween,
  grown,
  isInside,
  isSameBox,
  overlap,
  type Size,
} from "../../core/geometry.js";
import { centreOf } from "../../plan/camera/views.js";
import { type Note, travelOf } from "../../plan/model/note.js";
import { timeAt } from "../../plan/model/span.js";
import { isOnGrid } from "../../rules/topology.js";
import type { Projection } from "../film/projection.js";
import { findShape, listNameBoxes, moveInside, pointsOf } from "../notes/placement.js";
import { EDGE_GAP } from "../notes/text-placer.js";
import type { Candidate } from "./candidates.js";
import type { NamedPanel, Scan } from "./scan.js";

/** How many places `listNameBoxes` gives. */
const SIDES = 8;
/** A frame in which a label covers other objects counts for at most this much of one. */
const COVERING_SCORE = 0.6;
/** It counts for less by this, times the share of the label that is on them. */
const COVER_PENALTY = 2;
/** It still counts for this much. */
const MIN_FRAME_SCORE = 0.1;
/** A text covers at most this share of what it names. */
const MAX_HIDDEN_SHARE = 0.1;

export interface Label extends Candidate {
  /** An index into `listNameBoxes`. */
  side: number;
  /** Its number of frames, less something for the objects that it covers. */
  score: number;
  /** For each of its frames. */
  places: Place[];
}

interface Place {
  outline: Box;
  text: Box;
}

export class LabelPlacer {
  /** The places of the labels that have been put in each frame. */
  private readonly taken: Place[][];

  /** A frame gets at most `maxLabels`. */
  constructor(
    private readonly panel: NamedPanel,
    private readonly scan: Scan,
    private readonly maxLabels: number,
  ) {
    this.taken = scan.views.map(() => []);
  }

  /**
   * Finds the best label for a candidate within its frames, if one can show for long enough. Unless
   * `mayCover`, it keeps off other objects too.
   */
  findLabel(
    candidate: Candidate,
    sizeAt: (frame: number) => Size,
    mayCover: boolean,
  ): Label | undefined {
    const { tracks, first, last } = candidate;
    const count = this.taken.length;
    const choices = this.listChoices(candidate, sizeAt);
    let best: Label | undefined;
    for (let side = 0; side < SIDES && (best?.score ?? 0) < last + 1 - first; side++) {
      let label: Label | undefined;
      for (let at = first; at <= last + 1; at++) {
        const place = choices[at - first]?.[side];
        // In a loop, the same label may be in this frame already, from an earlier cycle.
        const earlier = label?.places[label.places.length - count];
        const isFree = place && this.isFree(at % count, place, earlier);
        const cover = isFree ? this.scan.objects.shareIn(at % count, place.text) : 0;
        if (isFree && (mayCover || cover === 0)) {
          label ??= { tracks, first: at, last: at, side, score: 0, places: [] };
          label.last = at;
          label.score += cover
            ? Math.max(MIN_FRAME_SCORE, COVERING_SCORE - COVER_PENALTY * cover)
            : 1;
          label.places.push(place);
        } else {
          if (label && label.score > (best?.score ?? 0) && this.isLongEnough(label)) best = label;
          label = undefined;
        }
      }
    }
    return best;
  }

  place({ first, places }: Label): void {
    places.forEach((each, at) => this.taken[(first + at) % this.taken.length]!.push(each));
  }

  /** A label may be brief if the film ends before its object does. */
  private isLongEnough({ tracks: [track], first, last }: Label): boolean {
    const staysToEnd = track!.outlastsFilm === true && last === this.taken.length - 1;
    return staysToEnd || this.scan.isLongEnough(first, last);
  }

  private isFree(frame: number, own: Place, earlier: Place | undefined): boolean {
    const isApart = ({ outline, text }: Place) =>
      gapBetween(own.text, text) > 1 &&
      gapBetween(own.text, outline) > 0 &&
      gapBetween(own.outline, text) > 0 &&
      !isSameBox(own.outline, outline);
    return (
      this.taken[frame]!.length < this.maxLabels &&
      this.taken[frame]!.every(isApart) &&
      (!earlier || isApart(earlier)) &&
      this.scan.action.shareIn(frame, own.text) === 0
    );
  }

  /** For each of the candidate's frames, lists the place that each side would have. */
  private listChoices({ tracks, first, last }: Candidate, sizeAt: (frame: number) => Size) {
    const { plan } = this.panel;
    const { views } = this.scan;
    const notes = tracks.map(({ object }) => toNote(object, this.panel));
    const middles = tracks.map(({ object }) => centreOf(envelopeOf(object, 0)));
    let before:
      { note: Note; view: Projection; size: Size; places: (Place | undefined)[] } | undefined;
    return Array.from({ length: last + 1 - first }, (_, at) => {
      const frame = (first + at) % views.length;
      const cycle = Math.floor((first + at) / views.length);
      const note = notes[cycle]!;
      const travel = travelOf(note, plan.loop?.drift, timeAt(plan.span, frame)).exact;
      const middle = added(middles[cycle]!, travel);
      // A note jumps to the far side of a torus as its middle crosses an edge.
      if (!isOnGrid(plan.topology, middle.x, middle.y)) return [];
      const view = views[frame]!.movedBy(travel);
      const size = sizeAt(frame);
      if (before?.note !== note || before.size !== size || !before.view.equals(view))
        before = { note, view, size, places: this.listPlaces(note, view, size) };
      return before.places;
    });
  }

  private listPlaces(note: Note, view: Projection, size: Size): (Place | undefined)[] {
    const { plan, picture, em } = this.panel;
    const shape = findShape({ ...note, side: 0 }, plan.pattern, view, em);
    const outline = boxAround(pointsOf(shape));
    const { x, y } = centreOf(outline);
    if (!isInside(picture, x, y)) return [];
    return listNameBoxes(shape, size, em, picture).map((box) => {
      // Moved in from an edge, a text may come to lie on its own object.
      const text = moveInside(box, grown(picture, -EDGE_GAP));
      const hidesObject = areaOf(overlap(text, outline)) > MAX_HIDDEN_SHARE * areaOf(outline);
      return hidesObject ? undefined : { outline, text };
    });
  }
}

/**
 * Gives the note that outlines an object and goes with it. Like any note, it counts from tick 1.
 */
export function toNote(object: LifeObject, { plan, em }: NamedPanel): Note {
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
