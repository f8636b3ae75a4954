// Sets up what draws the notes, the rulers and the objects' names in each panel of a film.
import { OBJECT_KINDS } from "../analysis/objects/object.js";
import type { Note } from "../plan/model/note.js";
import { mapPanels, type Panel } from "../plan/model/panel.js";
import type { Plan } from "../plan/model/plan.js";
import { frameCount } from "../plan/model/span.js";
import type { ViewFinder } from "./cells/view-finder.js";
import { hexOf } from "./colours/colour.js";
import type { PaletteBuilder } from "./colours/palette.js";
import { Annotator } from "./notes/annotator.js";
import { nameSizeOf } from "./notes/placement.js";
import type { Showing } from "./notes/schedule.js";
import { NoteStyles } from "./notes/styles.js";
import type { FilmOptions, Page } from "./page/page.js";

/** Gives undefined if the film has nothing to annotate. The names' styles come after the notes'. */
export function addNoteStyles(
  options: FilmOptions,
  builder: PaletteBuilder,
): NoteStyles | undefined {
  const { notes, hasAxes, hasNames, colours } = options;
  if (notes.length === 0 && !hasAxes && !hasNames) return undefined;
  const names = OBJECT_KINDS.map((_, kind): Note => {
    const colour =
      colours.shade === "objects" ? hexOf(builder.scheme.groupColours[kind]!) : undefined;
    return { at: { r: 0, c: 0 }, colour };
  });
  return new NoteStyles(hasNames ? [...notes, ...names] : notes, builder);
}

/**
 * Gives a function that starts an annotator for each panel. The names are chosen at its first call,
 * which runs the whole film, and later calls share them.
 */
export function prepareAnnotators(
  panels: (Panel & { plan: Plan; viewAt: ViewFinder })[],
  page: Page,
  options: FilmOptions,
  styles: NoteStyles,
  { palette }: PaletteBuilder,
): () => Promise<Annotator[]> {
  const startAnnotator = (at: number, names: Showing[]) => {
    const { plan, viewAt } = panels[at]!;
    const place = { ...page.panels[at]!, labelSize: page.labelSize };
    return new Annotator(plan, place, viewAt, options, styles, palette, names);
  };
  const chooseNames = () =>
    mapPanels(panels, async ({ plan, viewAt, context }, at) => {
      const { planNames } = await import("./names/index.js");
      const unnamed = startAnnotator(at, []);
      const scaleAt = (frame: number) => viewAt(frame).projection.scale;
      const panel = {
        plan,
        viewAt,
        picture: { ...page.panels[at]!.cells, x: 0, y: 0 },
        em: nameSizeOf(page.labelSize, Math.min(scaleAt(0), scaleAt(frameCount(plan.span) - 1))),
        isTimed: !options.isSheet,
        listTexts: unnamed.listTexts.bind(unnamed),
      };
      return planNames(panel, options.font, options.notes.length + 1, context);
    });

  let names: Showing[][] | undefined;
  return async () => {
    if (options.hasNames) names ??= await chooseNames();
    return panels.map((_, at) => startAnnotator(at, names?.[at] ?? []));
  };
}
