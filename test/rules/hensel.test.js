import { expect, test } from "vitest";
import { parseRule } from "../../src/rules/families.ts";

// For each count and letter, one neighbourhood in which bgolly 3.3 gives a birth under that letter.
const CHART = `
1c   1e
O..  .O.
...  ...
...  ...

2c   2e   2k   2a   2i   2n
O.O  .O.  O..  OO.  .O.  O..
...  O..  ..O  ...  ...  ...
...  ...  ...  ...  .O.  ..O

3c   3e   3k   3a   3i   3n   3y   3q   3j   3r
O.O  .O.  O..  OO.  OOO  OO.  O.O  OO.  OO.  OO.
...  O.O  ..O  O..  ...  ...  ...  ...  ..O  ...
O..  ...  .O.  ...  ...  O..  .O.  ..O  ...  .O.

4c   4e   4k   4a   4i   4n   4y   4q   4j   4r   4t   4w   4z
O.O  .O.  OO.  OOO  OO.  OOO  OO.  OO.  OO.  OO.  OOO  OO.  OO.
...  O.O  ..O  O..  ...  ...  ...  O..  ..O  O.O  ...  ..O  ...
O.O  .O.  O..  ...  OO.  O..  O.O  ..O  .O.  ...  .O.  ..O  .OO

5c   5e   5k   5a   5i   5n   5y   5q   5j   5r
OO.  OOO  OO.  OOO  OOO  OOO  OO.  OO.  OOO  OOO
O.O  ...  ..O  O..  O.O  O..  ..O  O.O  O..  ...
.O.  O.O  O.O  O..  ...  .O.  OO.  ..O  ..O  OO.

6c   6e   6k   6a   6i   6n
OOO  OOO  OOO  OOO  OOO  OO.
O.O  O..  O..  O.O  ...  O.O
.O.  O.O  .OO  O..  OOO  .OO

7c   7e
OOO  OOO
O.O  O.O
OO.  O.O`;

const SHAPES = CHART.trim()
  .split("\n\n")
  .flatMap((group) => {
    const [names, ...rows] = group.split("\n").map((line) => line.split(/ +/));
    return names.map((name, at) => [name, rows.map((row) => row[at]).join("")]);
  });

const reordered = (picture, order) => order.map((at) => picture[at]).join("");
const turned = (picture) => reordered(picture, [6, 3, 0, 7, 4, 1, 8, 5, 2]);
const mirrored = (picture) => reordered(picture, [2, 1, 0, 5, 4, 3, 8, 7, 6]);

function listOrientations(picture) {
  const orientations = new Set([picture, mirrored(picture)]);
  for (const orientation of orientations) orientations.add(turned(orientation));
  return [...orientations].sort((a, b) => a.localeCompare(b));
}

/** Lists the neighbourhoods in which the middle cell is alive next, with that cell left blank. */
function listLivingNeighbourhoods(rule) {
  const pictureOf = (bits) =>
    Array.from({ length: 9 }, (_, at) => (at !== 4 && (bits >> at) & 1 ? "O" : ".")).join("");
  return [...parseRule(rule).rule.table]
    .flatMap((next, bits) => (next ? pictureOf(bits) : []))
    .sort((a, b) => a.localeCompare(b));
}

test("the chart has every neighbourhood of one to seven cells, once", () => {
  const all = SHAPES.flatMap(([, picture]) => listOrientations(picture));
  expect([all.length, new Set(all).size]).toEqual([254, 254]);
});

test.each(SHAPES)("%s is %s, turned or mirrored", (name, picture) => {
  expect(listLivingNeighbourhoods(`B${name}/S`)).toEqual(listOrientations(picture));
  expect(listLivingNeighbourhoods(`B/S${name}`)).toEqual(listOrientations(picture));
});
