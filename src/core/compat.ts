// What exists only to keep a past release's bytes and answers. A new program would do without all
// of it, but a released command must keep its pixels, and a file that it wrote must keep passing
// --check. test/release/ holds us to that.
//
// The special cases are defined below. Some ordinary code is frozen too, where another way would
// have been as good. It cannot move here, so it is listed, and each place points back to this file:
//
//   render/renderer.ts               the order of the palette, by which an old APNG is compared
//   encode/video/digest.ts           what goes into the digest that an old video is checked by
//   encode/gif/compare.ts            an old GIF is compared by playing it, not by its bytes
//   analysis/common/work-budget.ts   the charges for work, and the reserve that newer proofs spend
//   engine/runner-tuning.ts          the choice of engine, wherever work or that order matters
//   world/world.ts                   the order in which a world lists its cells, which settles ties

/**
 * An output with one of these extensions is refused in any other format, and is never taken for a
 * folder. Every format's extension should be, but `--out a.webp --format gif` has always worked.
 */
export const RESERVED_EXTENSIONS = [".gif", ".png", ".csv", ".rle"];

/**
 * A manifest may say `noLabel: true` for `label: false`, and `noLines: true` for `lines: false`.
 */
export const NEGATED_KEYS = { noLabel: "label", noLines: "lines" } as const;

/**
 * Whether a drawing of this input format takes its name from its comments. A matrix could too, but
 * it has always been named after its file, and the name is in labels and in saved patterns.
 */
export function isNamedByComments(format: string): boolean {
  return format === "cells";
}

/**
 * Whether fitted edges lie just around a pattern's start, although its fate is known. A gun of
 * large ships could be given room like any other gun, but its pictures have always had these edges.
 */
export function keepsEdgesAroundStart({ fired }: { fired: { isLarge: boolean }[] }): boolean {
  return fired.some((ship) => ship.isLarge);
}

/**
 * Whether a distant frame's colours depend on the order in which the engine lists its cells. They
 * do when states have colours of their own, because a tied vote among states goes by that order. A
 * world that is restored from a checkpoint has another order, so a seek must run it from the start.
 */
export function dependsOnCellOrder(film: { hasStateColours: boolean; hasShade: boolean }): boolean {
  return film.hasStateColours && !film.hasShade;
}
