// Steps a board with edges, which engine/bits/bounded-world.ts lays out.
import { DIGITS, LINK_WORDS } from "./layout";
import { age, step } from "./strips";
import { get, set } from "./words";

/** `from` and `to` are where the two generations start, and the links lie from `links` up to `linksEnd`. */
export function stepBounded(
  rule: i32,
  from: i32,
  to: i32,
  width: i32,
  height: i32,
  links: i32,
  linksEnd: i32,
): void {
  const length = height + 2;
  const strips = (width + 31) >> 5;
  fillRim(from, links, linksEnd);
  for (let strip = 1; strip <= strips; strip++) {
    const centre = from + strip * length + 1;
    const out = to + strip * length + 1;
    step(rule, centre - length, centre, centre + length, out, height);
    // The last strip may reach into the rim, where nothing may stay alive or start to die.
    if (32 * strip > width) trim(centre, out, height, ~(-1 << width));
    if (load<i32>(DIGITS) > 1) age(centre, out, height, (strips + 2) * length);
  }
}

/** A word at a time, since a twisted edge has a link for each cell, and vectors slow those down. */
function fillRim(cells: i32, links: i32, linksEnd: i32): void {
  for (let link = links; link < linksEnd; link += LINK_WORDS) {
    const rim = get(link);
    const source = get(link + 1);
    // A shift uses only the low five bits of its count, which are the address's bit number.
    const wanted = (-1 >>> -get(link + 2)) << rim;
    let from = cells + (source >> 5);
    let word = cells + (rim >> 5);
    const end = word + get(link + 3);
    do {
      const copied = rotl(get(from++), rim - source);
      set(word, get(word) ^ ((get(word) ^ copied) & wanted));
    } while (++word < end);
  }
}

function trim(from: i32, to: i32, rows: i32, inside: i32): void {
  for (let row = 0; row < rows; row++) {
    set(from + row, get(from + row) & inside);
    set(to + row, get(to + row) & inside);
  }
}
