// What notes add to the time of a film.
import { life, ms, printTable, times, timeSideBySide } from "./measure.js";

/** Each film has the row and column that its notes lie around, and how far they spread. */
const FILMS = {
  staircase: ["run stairs --out out/a.gif", 2, 2, 30],
  "Gosper gun, looped": ["run gosper-gun --seamless --out out/a.gif", 5, 18, 15],
  "R-pentomino": ["run r-pentomino --grid 200 --cell 4 --ticks 1104 --out out/a.gif", 2, 2, 80],
  "512x512 soup": ["run random --grid 512 --cell 2 --ticks 500 --out out/a.gif", 256, 256, 200],
  "acorn --auto": ["run acorn --auto --out out/a.gif", 2, 2, 30],
  "the same, as WebP": ["run acorn --auto --out out/a.webp", 2, 2, 30],
};

function listTenNotes(r, c, spread) {
  const at = (up, right) =>
    `${r + Math.round((up * spread) / 10)},${c + Math.round((right * spread) / 10)}`;
  return [
    `part=${at(-3, -3)}:${at(3, 3)} text=a part`,
    `box=${at(-8, -8)}:${at(-4, -3)} text=a box`,
    `box=${at(4, -8)}:${at(8, -3)} colour=red`,
    `at=${at(-9, 9)} to=${at(-4, 4)} text=an arrow`,
    `at=${at(0, -9)} to=${at(0, -4)}`,
    ...[at(9, 0), at(-9, 0), at(5, 5), at(0, 8)].map((cell) => `at=${cell} text=a label`),
    "text=A caption",
  ];
}

function listManyLabels(r, c, spread) {
  const along = (share) => Math.round((2 * share - 1) * spread);
  return Array.from(
    { length: 2000 },
    (_, at) => `at=${r + along((at % 40) / 40)},${c + along(at / 2000)} text=${at}`,
  );
}

export function notes() {
  const rows = Object.entries(FILMS).map(([work, [line, ...place]]) => {
    const withNotes = (list) => life(line, ...list.flatMap((note) => ["--note", note]));
    const ten = listTenNotes(...place);
    const lists = [[], ten, ten.with(-1, "text=Generation {gen}")];
    const [plain, noted, counting] = timeSideBySide(lists.map(withNotes), 9);
    const [many] = timeSideBySide([withNotes(listManyLabels(...place))], 1);
    return {
      work,
      "no notes": ms(plain),
      ten: times(noted / plain),
      "ten, with {gen}": times(counting / plain),
      "2,000 labels": ms(many),
    };
  });
  printTable("Notes", rows);
}
