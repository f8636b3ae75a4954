// Puts the texts of a frame's notes in the picture, clear of one another if it can. A text that has
// not changed or moved keeps its mark from the frame before, so that it is not painted again.
import { areaOf, type Box, encloses, grown, isSameBox, overlap } from "../../core/geometry.js";
import type { AntialiasingRamp } from "../colours/palette.js";
import type { TagWriter } from "../figures/tags.js";
import type { TagMark } from "../film/shapes.js";
import { listNameBoxes, listTextBoxes, moveInside, type NoteShape } from "./placement.js";

/** Text keeps this many pixels from the edge of the cells. */
export const EDGE_GAP = 2;
/** With more texts than this in a frame, they are not kept clear of one another. */
const MAX_TEXTS_KEPT_APART = 150;
/** A label belongs on its cell, so the labels go first and the other texts keep clear of them. */
const PLACING_ORDER = { label: 0, arrow: 1, area: 2 };

/** What a text is about, and how it looks. If any of this changes, the caller makes a new one. */
export interface TextSubject {
  /** An arrow's is cut to the picture, since its text goes where it comes in. */
  shape: NoteShape;
  /** The font size, in pixels. */
  em: number;
  ramp: AntialiasingRamp;
  /** It is 0 if there is no text to show. */
  textOpacity: number;
  /** Whether the shape keeps its place in the picture all through the film. */
  isSteady: boolean;
  /** It is given if the text's place has been chosen in advance. */
  side: number | undefined;
  /** The placer keeps here what it last did with the text. */
  text?: { words: string; box: Box; mark: TagMark };
}

export class TextPlacer {
  /** The subjects of the last frame's texts, in the order in which they were placed. */
  private placed: TextSubject[] = [];

  constructor(
    private readonly picture: Box,
    private readonly tags: TagWriter,
  ) {}

  place(given: [subject: TextSubject, words: string][]): TagMark[] {
    const { picture, placed } = this;
    const texts = given.toSorted(
      ([a], [b]) => PLACING_ORDER[a.shape.kind] - PLACING_ORDER[b.shape.kind],
    );
    const room = grown(picture, -EDGE_GAP);
    const keepsApart = texts.length <= MAX_TEXTS_KEPT_APART;
    const taken: Box[] = [];
    // A text's place depends on those before it, so it holds for as long as theirs have.
    let haveOthersMoved = false;
    this.placed = texts.map(([subject]) => subject);
    return texts.map(([subject, words], at) => {
      const { shape, em, ramp, textOpacity: opacity, isSteady, side, text: last } = subject;
      haveOthersMoved ||= keepsApart && placed[at] !== subject;
      let text = last;
      if (text?.words !== words || haveOthersMoved) {
        const tag =
          last?.words === words ? last.mark.tag : this.tags.write(words, em, ramp, room.height);
        const places =
          side === undefined
            ? listTextBoxes(shape, tag, em, picture)
            : [listNameBoxes(shape, tag, em, picture)[side]!];
        // In a view that moves, text would jump from side to side to stay inside.
        const box = chooseTextBox(places, taken, room, isSteady && shape.kind !== "label");
        const hasMoved = !last || !isSameBox(box, last.box);
        haveOthersMoved ||= keepsApart && hasMoved;
        const isSame = !hasMoved && tag === last.mark.tag;
        const mark: TagMark = isSame ? last.mark : { kind: "tag", tag, corner: box, opacity };
        text = subject.text = { words, box, mark };
      }
      if (keepsApart) taken.push(text.box);
      return text.mark;
    });
  }
}

/**
 * Takes the first place that is clear of the `taken` ones, and moves it into the picture. With
 * `prefersInside`, one that needs no moving comes before the others.
 */
function chooseTextBox(places: Box[], taken: Box[], picture: Box, prefersInside: boolean): Box {
  const inside = prefersInside ? places.filter((box) => encloses(picture, box)) : [];
  const boxes = [...inside, ...places].map((box) => moveInside(box, picture));
  const isClear = (box: Box) => taken.every((other) => areaOf(overlap(box, other)) === 0);
  return boxes.find(isClear) ?? boxes[0]!;
}
