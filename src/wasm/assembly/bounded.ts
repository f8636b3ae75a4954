// Steps a board that has edges. engine/bits/bounded-world.ts explains how its strips are laid out.
import { BIT_PLANES, LINK_WORDS } from "./bits-layout";
import { ageDyingCells, stepStrip } from "./strips";
import { get, set } from "./words";

/**
 * Steps the generation that starts at index `from` into the one that starts at `to`. The links that
 * fill the border lie from index `links` up to `linksEnd`.
 */
export function stepBounded(
  from: i32,
  to: i32,
  width: i32,
  height: i32,
  links: i32,
  linksEnd: i32,
): void {
  const stripLength = height + 2;
  const strips = (width + 31) >> 5;
  fillBorder(from, links, linksEnd);
  for (let strip = 1; strip <= strips; strip++) {
    const centre = from + strip * stripLength + 1;
    const out = to + strip * stripLength + 1;
    stepStrip(centre - stripLength, centre, centre + stripLength, out, height);
    // The last strip may reach into the border, where nothing may stay alive or start to die.
    if (32 * strip > width) keepColumns(centre, out, height, ~(-1 << width));
    if (load<i32>(BIT_PLANES) > 1) ageDyingCells(centre, out, height, (strips + 2) * stripLength);
  }
}

/**
 * Copies each link's cells into the border. It works a word at a time, because a twisted edge has a
 * link for every cell, and vectors would slow those down.
 */
function fillBorder(cells: i32, links: i32, linksEnd: i32): void {
  for (let link = links; link < linksEnd; link += LINK_WORDS) {
    const border = get(link);
    const source = get(link + 1);
    // A shift uses only the low five bits of its count, which in a bit address are the bit number.
    const columns = (-1 >>> -get(link + 2)) << border;
    let from = cells + (source >> 5);
    let word = cells + (border >> 5);
    const end = word + get(link + 3);
    do {
      const copied = rotl(get(from++), border - source);
      set(word, get(word) ^ ((get(word) ^ copied) & columns));
    } while (++word < end);
  }
}

/** Clears every other column of a strip, in both generations. */
function keepColumns(from: i32, to: i32, rows: i32, columns: i32): void {
  for (let row = 0; row < rows; row++) {
    set(from + row, get(from + row) & columns);
    set(to + row, get(to + row) & columns);
  }
}
