// Warnings for a picture that will not look as its options ask.
import { longerSideOf, type Size } from "../../core/geometry.js";
import { didYouMean, printable } from "../../core/text.js";
import type { Note } from "../../plan/model/note.js";
import { type Plan, viewSizeOf } from "../../plan/model/plan.js";
import { LABEL_SLOTS } from "../../render/page/label-text.js";
import { type LayoutOptions, layOutTilesUnchecked } from "../../render/page/layout.js";
import { type FilmOptions, resolveLayoutOptions } from "../../render/page/page.js";
import { layOutPage } from "../../render/page/index.js";
import { NOTE_PARTS } from "../options/notes.js";

const MAX_SLOT_WARNINGS = 5;

/** `ownNotes` are those that the user wrote, and so can mend. */
export function findPictureWarnings(
  plans: Plan[],
  options: FilmOptions,
  ownNotes: Note[] = [],
): string[] {
  const sizeWarning = findSizeWarning(plans, options);
  return [
    ...findSlotWarnings(options.label),
    ...ownNotes.flatMap(findNoteWarnings).slice(0, MAX_SLOT_WARNINGS),
    ...(sizeWarning ? [sizeWarning] : []),
  ];
}

function findNoteWarnings({ text = "" }: Note, at: number): string[] {
  const warnings = findSlotWarnings(text, `note ${at + 1}`);
  const [, part = ""] = /\s([a-z]+)=\S+$/.exec(text) ?? [];
  if (Object.hasOwn(NOTE_PARTS, part))
    warnings.push(
      `note ${at + 1}'s ${part}= is drawn as text; text= takes the rest, so put it last`,
    );
  return warnings;
}

/** Warns if --size or --cell cannot be honoured. */
function findSizeWarning(plans: Plan[], options: FilmOptions): string | undefined {
  const { camera } = plans[0]!;
  const { exactSize, tileSide, longerSide = Infinity } = options.layout;
  if (camera.kind === "free") {
    const isIgnored = camera.isExact && tileSide !== undefined;
    return isIgnored
      ? "--cell has no effect, since this camera sets the scale; use --size"
      : undefined;
  }
  if (!exactSize && !options.comparison)
    return findOversizeWarning(viewSizeOf(plans[0]!), resolveLayoutOptions(options));
  const { size, tiles } = layOutPage(plans, options);
  if (!exactSize)
    return longerSideOf(size) > longerSide
      ? `the picture is ${size.width}x${size.height} px, larger than --size ${longerSide}; an exact --size WxH shrinks the cells to fit`
      : undefined;
  if (tileSide === undefined || tiles?.tileSide === tileSide) return undefined;
  return `the cells are smaller than --cell ${tileSide}, to fit --size ${exactSize.width}x${exactSize.height}; leave out one of them`;
}

/**
 * Warns of each word in braces that is not one of the label's slots, such as {tick}. It is drawn as
 * it is written, which is rarely what was meant.
 */
export function findSlotWarnings(label = "", owner = "the label"): string[] {
  const written = new Set(label.match(/\{ ?\p{L}[^{}\s]{0,40} ?\}/gu));
  return [...written]
    .filter((slot) => !LABEL_SLOTS.includes(slot))
    .slice(0, MAX_SLOT_WARNINGS)
    .map((slot) => {
      const meant = LABEL_SLOTS.find((known) => slot.toLowerCase().includes(known.slice(1, -1)));
      const hint = meant ? `Did you mean ${meant}? ` : didYouMean(slot, LABEL_SLOTS);
      const problem = `${owner}'s ${printable(slot)} is not a slot, so it is drawn as written`;
      return `${problem}. ${hint}The slots are ${LABEL_SLOTS.join(", ")}`;
    });
}

/** Warns if a single panel of tiles comes out larger than --size, and says what size would do. */
function findOversizeWarning(view: Size, options: LayoutOptions): string | undefined {
  const { tileSide, margin } = options;
  const asked = options.longerSide;
  const longerSideWith = (change: Partial<LayoutOptions>) => {
    const { size } = layOutTilesUnchecked(view, { ...options, ...change });
    return longerSideOf(size);
  };
  if (asked === undefined || longerSideWith({}) <= asked) return undefined;
  // The label and the margin grow with --size, so it is raised until the picture fits in it.
  let enough = asked;
  while (longerSideWith({ longerSide: enough }) > enough)
    enough = longerSideWith({ longerSide: enough });

  // Leaving out --cell and --margin may be enough. A margin of 0 is kept, since it only helps.
  const given = [tileSide && "--cell", margin && "--margin"].filter(Boolean);
  const fitsWithout =
    given.length > 0 &&
    longerSideWith({ tileSide: undefined, margin: margin && undefined }) <= asked;
  const why = fitsWithout ? "" : ", because a cell takes at least 1 px";
  const other = fitsWithout ? `leave out ${given.join(" and ")}` : "a smaller --grid";
  const { width, height } = layOutTilesUnchecked(view, options).size;
  return `the picture is ${width}x${height} px, larger than --size ${asked}${why}; use --size ${enough}, or ${other}`;
}
