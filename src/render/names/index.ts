// Labels a film's objects, for --names. Each label is a note that outlines its object and goes with
// it. They are all chosen before the first frame is drawn, because only someone who knows what
// comes next can keep a label from flickering, or from having to jump out of the way.
//
//   scan.ts        goes through the film once, with tracks.ts and obstacles.ts
//   candidates.ts  the objects that may get labels, the rarest first
//   choice.ts      which of them do, and what those say
//   placer.ts      when each label shows, and on which side of its object
import { kindOf, OBJECT_KINDS } from "../../analysis/objects/object.js";
import type { Size } from "../../core/geometry.js";
import type { Font } from "../../font/font.js";
import type { PlanContext } from "../../plan/model/context.js";
import { RAMP_STEPS } from "../colours/palette.js";
import { TextSetter } from "../film/text-block.js";
import type { Showing } from "../notes/schedule.js";
import { EDGE_GAP } from "../notes/text-placer.js";
import { LabelChooser, type NamedLabel } from "./choice.js";
import { toNote } from "./placer.js";
import { type NamedPanel, scanFilm } from "./scan.js";

/** `firstNumber` is that of the first of the notes' styles that are for `OBJECT_KINDS`. */
export async function planNames(
  panel: NamedPanel,
  font: Font,
  firstNumber: number,
  context: PlanContext,
): Promise<Showing[]> {
  const { picture, em } = panel;
  const setter = new TextSetter(font, Math.max(1, picture.width - 2 * EDGE_GAP), RAMP_STEPS);
  const sizes = new Map<string, Size>();
  const measure = (text: string) => {
    if (!sizes.has(text)) sizes.set(text, setter.layOut(text, em, picture.height - 2 * EDGE_GAP));
    return sizes.get(text)!;
  };
  const scan = await scanFilm(panel, context);
  const labels = await new LabelChooser(panel, scan, measure, context.scheduler).choose();
  return labels.flatMap((label) => toShowings(label, panel, scan.views.length, firstNumber));
}

/** A label has a showing for each cycle of a loop that it is in, and otherwise just one. */
function toShowings(
  label: NamedLabel,
  panel: NamedPanel,
  frames: number,
  firstNumber: number,
): Showing[] {
  const { tracks, side, textAt } = label;
  const isEndless = tracks[0]!.next === tracks[0] && label.last + 1 - label.first === frames;
  const isLoop = panel.plan.loop !== undefined && frames > 1;
  return tracks.flatMap(({ object }, cycle) => {
    const first = label.first - cycle * frames;
    const last = label.last - cycle * frames;
    if (first >= frames || last < 0) return [];
    const number = firstNumber + OBJECT_KINDS.indexOf(kindOf(object.type));
    return {
      note: { ...toNote(object, panel), number, side, text: textAt(Math.max(0, first)) },
      textAt,
      first: Math.max(0, first),
      last: Math.min(frames - 1, last),
      lag: 0,
      fadesIn: isLoop ? first >= 0 && !isEndless : first > 0,
      fadesOut: isLoop ? last < frames && !isEndless : last < frames - 1,
    };
  });
}
