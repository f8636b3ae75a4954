// Draws one panel's notes and rulers in any frame. Captions have a layer of their own, and the rest
// are an overlay of marks on the cells.
//
//   schedule.ts      which notes show in a frame, how strongly, and what they say
//   placement.ts     where a note's shape goes, and where its text may go
//   text-placer.ts   which of those places each text takes
//   styles.ts        their colours
//   lines.ts         the marks of an arrow or an outline
//   rulers.ts        the marks of --axes
//   captions.ts      the band of captions
//
// Each note's marks are kept for as long as they do not change, so that they are not painted again.
import { clamp } from "../../core/arithmetic.js";
import { added, type Box, boxAround, gapBetween, type Point } from "../../core/geometry.js";
import { isStationary } from "../../plan/model/camera.js";
import type { PlanContext } from "../../plan/model/context.js";
import {
  isCaption,
  movesWithinLoop,
  type PlannedNote,
  type Tint,
  wrappedTravelOf,
  travelOf,
} from "../../plan/model/note.js";
import type { Plan } from "../../plan/model/plan.js";
import { timeAt } from "../../plan/model/span.js";
import type { RenderedCells } from "../cells/cell-renderer.js";
import type { ViewFinder } from "../cells/view-finder.js";
import { type Palette, RAMP_STEPS } from "../colours/palette.js";
import { TagWriter } from "../figures/tags.js";
import type { Layer, NoteLocation } from "../film/film.js";
import type { Projection } from "../film/projection.js";
import type { MaskMark, OverlayMark } from "../film/shapes.js";
import { formatSampleText } from "../page/label-text.js";
import type { FilmOptions, Page } from "../page/page.js";
import { CaptionBand } from "./captions.js";
import { clipSegment, drawArrow, drawOutline, withRims } from "./lines.js";
import { findShape, noteSizeOf, pointsOf } from "./placement.js";
import { drawRulers } from "./rulers.js";
import { isSameList, NoteSchedule, type Showing, type ShownNote } from "./schedule.js";
import type { NoteStyles } from "./styles.js";
import { EDGE_GAP, TextPlacer, type TextSubject } from "./text-placer.js";

/** In a view that moves, text fades as what it is about goes this many ems out of the picture. */
const LEAVING_EMS = 1.5;

/** A note as it was last drawn, with all that the drawing depends on. */
interface Drawing extends TextSubject {
  projection: Projection;
  opacity: number;
  rims: OverlayMark[];
  lines: OverlayMark[];
  tint: MaskMark | undefined;
}

export class Annotator {
  private readonly schedule: NoteSchedule;
  private readonly labelSize: number;
  private readonly picture: Box;
  private readonly tags: TagWriter;
  private readonly textPlacer: TextPlacer;
  private readonly captions: CaptionBand | undefined;
  /** The number of each note that has been in the picture so far. */
  private readonly seen = new Set<number>();
  private readonly drawings = new Map<PlannedNote, Drawing>();
  /** The notes of the last frame drawn, but for its captions. */
  private placed: ShownNote[] = [];
  private rulers: { projection: Projection; marks: OverlayMark[] } | undefined;
  /** The last overlay, if nothing in it travels. */
  private reusable: { shown: ShownNote[]; view: Projection; overlay: OverlayMark[] } | undefined;

  constructor(
    private readonly plan: Plan,
    { cells, captions, labelSize }: Page["panels"][number] & Pick<Page, "labelSize">,
    private readonly viewAt: ViewFinder,
    private readonly options: FilmOptions,
    private readonly styles: NoteStyles,
    palette: Palette,
    names: Showing[],
  ) {
    const { font, isSheet } = options;
    this.schedule = new NoteSchedule(plan, (frame) => viewAt(frame).width, !isSheet, names);
    this.labelSize = labelSize;
    this.picture = { ...cells, x: 0, y: 0 };
    this.tags = new TagWriter(font, cells.width - 2 * EDGE_GAP);
    this.textPlacer = new TextPlacer(this.picture, this.tags);
    this.captions =
      captions && new CaptionBand(captions, labelSize, font, styles, palette.background);
  }

  /** Gives the layer of the cells, and that of the captions if there are any in the film. */
  draw(frame: number, cells: RenderedCells): Layer[] {
    const shown = this.schedule.notesAt(frame, cells.population);
    const placed = shown.filter(({ note }) => !isCaption(note));
    this.placed = placed;
    const { projection: view } = this.viewAt(frame);
    const { reusable } = this;
    const isSame = reusable?.view.equals(view) && isSameList(reusable.shown, placed);
    const overlay = isSame
      ? reusable!.overlay
      : this.drawOverlay(placed, view, frame, cells.projection);
    const travels = this.plan.loop?.drift ?? placed.some(({ note }) => note.move);
    this.reusable = travels ? undefined : { shown: placed, view, overlay };
    const layer = { overlay, ...cells.layer };
    if (!this.captions) return [layer];
    const captions = shown.filter(({ note }) => isCaption(note));
    for (const { note } of captions) this.seen.add(note.number);
    return [layer, this.captions.draw(captions)];
  }

  /** `frame` is the one that was drawn last. */
  locateNotes(frame: number): NoteLocation[] {
    const time = timeAt(this.plan.span, frame);
    return this.placed.map(({ note, lag }) => ({
      number: note.number,
      travel: wrappedTravelOf(this.plan, note, time, lag).exact,
      text: this.drawings.get(note)?.text?.box,
    }));
  }

  /** Gives the boxes that a frame's texts take up over the cells. */
  listTexts(frame: number, population: number): Box[] {
    const shown = this.schedule
      .notesAt(frame, () => population)
      .filter(({ note }) => !isCaption(note));
    const { projection } = this.viewAt(frame);
    return this.drawOverlay(shown, projection, frame, projection).flatMap((mark) =>
      mark.kind === "tag" ? { ...mark.corner, width: mark.tag.width, height: mark.tag.height } : [],
    );
  }

  /** Call it once all the frames have been drawn. */
  reportProblems(notify: PlanContext["notify"]): void {
    const { notes = [], pattern } = this.plan;
    const numbers = notes.map(({ number }) => number).filter((number) => !this.seen.has(number));
    if (numbers.length > 0) notify({ kind: "unseen notes", numbers });
    const texts = notes.flatMap(({ text, number }) => (text && this.seen.has(number) ? text : []));
    const allText = formatSampleText(texts.join(" "), [{ pattern }]);
    const letters = this.options.font.findMissingCharacters(allText);
    if (letters) notify({ kind: "missing letters", letters });
  }

  private drawOverlay(
    shown: ShownNote[],
    view: Projection,
    frame: number,
    cellsView: Projection,
  ): OverlayMark[] {
    const drift = this.plan.loop?.drift;
    const time = timeAt(this.plan.span, frame);
    const under: MaskMark[] = [];
    // All the rims lie under all the lines, or one would cut a gap in a line that it crosses.
    const rims: OverlayMark[] = [];
    const lines: OverlayMark[] = [];
    const texts: [Drawing, string][] = [];
    this.tags.startFrame();
    const rulers = this.options.hasAxes
      ? this.drawRulers(view.movedBy(travelOf({}, drift, time).exact))
      : [];
    for (const { note, lag, opacity, text } of shown) {
      const travel = wrappedTravelOf(this.plan, note, time, lag);
      const drawing = this.drawNote(note, view.movedBy(travel.exact), opacity);
      if (note.tint) under.push(this.drawTint(note.tint, drawing, cellsView, travel.cells));
      rims.push(...drawing.rims);
      lines.push(...drawing.lines);
      if (drawing.textOpacity > 0) texts.push([drawing, text!]);
    }
    return [...under, ...rulers, ...rims, ...lines, ...this.textPlacer.place(texts)];
  }

  private drawRulers(projection: Projection): OverlayMark[] {
    const { plan, picture, labelSize, styles, tags } = this;
    if (!this.rulers?.projection.equals(projection)) {
      const marks = drawRulers(plan.pattern, projection, picture, labelSize, styles.rulers, tags);
      this.rulers = { projection, marks };
    }
    return this.rulers.marks;
  }

  private drawNote(note: PlannedNote, projection: Projection, opacity: number): Drawing {
    const last = this.drawings.get(note);
    if (last?.opacity === opacity && last.projection.equals(projection)) return last;

    const { picture } = this;
    const em = noteSizeOf(note, this.labelSize);
    const style = this.styles.styleOf(note.number);
    let shape = findShape(note, this.plan.pattern, projection, em);
    let subject = pointsOf(shape);
    let lines = note.box
      ? drawOutline(subject, note.side === undefined ? em : em / 2, picture)
      : [];
    if (shape.kind === "arrow") {
      lines = drawArrow(shape, em, picture);
      const [tail = shape.tip] = clipSegment(shape.tail, shape.tip, picture) ?? [];
      shape = { ...shape, tail };
      subject = [tail];
    }
    const distance = gapBetween(boxAround(subject), picture);
    const isInView = distance < 0.5;
    if (isInView && (note.tint || note.text || !note.part)) this.seen.add(note.number);
    const isSteady = this.isSteady(note);
    const share = isSteady ? Number(isInView) : 1 - distance / (LEAVING_EMS * em);
    const drawing: Drawing = {
      projection,
      opacity,
      shape,
      em,
      ramp: style.text,
      isSteady,
      side: note.side,
      ...withRims(lines, style, opacity),
      tint: undefined,
      textOpacity: note.text ? Math.round(clamp(share, 0, opacity) * RAMP_STEPS) / RAMP_STEPS : 0,
    };
    this.drawings.set(note, drawing);
    return drawing;
  }

  /** A tint stays on the grid, so it moves by whole cells. */
  private drawTint(
    { mask, corner, side }: Tint,
    drawing: Drawing,
    cellsView: Projection,
    travel: Point,
  ): MaskMark {
    const { ramp, opacity, tint } = drawing;
    const projection = cellsView.movedBy(added(corner, travel)).magnified(side);
    if (tint?.projection.equals(projection)) return tint;
    // A part's text lies on its tint, so that is the colour that its ramp starts from.
    return (drawing.tint = { kind: "mask", mask, projection, colour: ramp[0]!, opacity });
  }

  /** Whether the note keeps its place in the picture all through the film. */
  private isSteady(note: PlannedNote): boolean {
    const { loop, camera } = this.plan;
    return loop ? !movesWithinLoop(note, loop) : isStationary(camera) && !note.move;
  }
}
