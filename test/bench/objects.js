// What finding the objects adds to the time of a table and of a film.
import { life, ms, printTable, run, timeSideBySide } from "./measure.js";

const ONE_TICK = "--ticks 1 --out out/a.csv --format";
const SOUP = "run random --grid 1024 --ticks 1";

export function objects() {
  run(life(`${SOUP} --out soup.rle`));
  run(life(`${SOUP} --edges wrap --from 30000 --out torus.rle`));
  run(life("run soup.rle --grid none --from 30000 --ticks 1 --out plane.rle"));
  const tables = {
    "ash of a 1024x1024 soup, on a torus": "torus.rle",
    "the same on the plane, with its gliders": "plane.rle",
    "that soup at its first tick": "soup.rle",
  };
  const tableRows = Object.entries(tables).map(([work, file]) => {
    const lines = ["stats", "objects"].map((format) => life(`run ${file} ${ONE_TICK} ${format}`));
    const [stats, objects] = timeSideBySide(lines, 5);
    return { work, stats: ms(stats), objects: ms(objects) };
  });
  printTable("One tick's objects", tableRows);

  const filmRows = ["stairs", "r-pentomino --auto", "acorn --auto"].map((work) => {
    const options = ["", " --shade objects", " --names"];
    const lines = options.map((option) => life(`run ${work}${option} --out out/a.gif`));
    const [plain, shaded, named] = timeSideBySide(lines, 5).map(ms);
    return { work, plain, "--shade objects": shaded, "--names": named };
  });
  printTable("Films with objects", filmRows);
}
