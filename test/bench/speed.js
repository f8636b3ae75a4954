// The headline figures, each beside its peer.
import { availableParallelism } from "node:os";
import {
  BARE_NODE,
  here,
  life,
  ms,
  needs,
  peakMegabytes,
  printTable,
  run,
  times,
  timeSideBySide,
} from "./measure.js";
import { PENTOMINO, PLANE, SOUP, STAIRS, TORUS } from "./work.js";

function baseline(line, settings, out) {
  const start = `start-${settings.join("-")}.csv`;
  run(life(`${line} --out ${start}`));
  return ["baseline", [process.execPath, here("baseline.js"), start, ...settings.map(String), out]];
}

const NODE = ["node -e 0", BARE_NODE];
const golly = (file, generations) => [
  "bgolly",
  `bgolly -q -q -m ${generations} -o golly.rle ${file}`.split(" "),
];

function row([work, line, [peer, theirs], rounds]) {
  const ours = life(line);
  const [time, peerTime] = timeSideBySide([ours, theirs], rounds);
  return {
    work,
    life: ms(time),
    peer,
    "peer's time": ms(peerTime),
    ratio:
      2 * time > peerTime
        ? `${times(time / peerTime)} its time`
        : `${times(peerTime / time)} faster`,
    peak: `${peakMegabytes(ours)} MB`,
  };
}

export function speed() {
  const soups = [
    [
      "plane, 20,000 generations",
      `${PLANE(20_000)} --out out/a.rle`,
      golly("plane.rle", 20_000),
      11,
    ],
    ["torus, 2,000 generations", `${TORUS(2000)} --out out/a.rle`, golly("torus.rle", 2000), 7],
  ];
  const rows = [
    ["staircase GIF", `${STAIRS(70)} --out out/a.gif`, NODE, 31],
    [
      "R-pentomino GIF",
      `${PENTOMINO(1104)} --out out/a.gif`,
      baseline(PENTOMINO(1), [200, 4, 0, 1104], "b.gif"),
      5,
    ],
    [
      "512x512 soup GIF",
      `${SOUP(500)} --out out/a.gif`,
      baseline(SOUP(1), [512, 2, 0, 500], "b.gif"),
      5,
    ],
    ...(needs("bgolly") ? soups : []),
    ["life info acorn", "info acorn", NODE, 31],
    [
      "staircase PNG frames",
      `${STAIRS(70)} --out out/`,
      baseline(STAIRS(1), [80, 5, 39, 70], "out/"),
      5,
    ],
  ];
  printTable("Speed", rows.map(row));
}

export function threads() {
  const rows = Object.entries({
    "R-pentomino GIF": PENTOMINO(1104),
    "512x512 soup GIF": SOUP(500),
    "the soup, zooming out":
      "run random --grid 512 --edges open --camera zoom-out --duration 6 --size 1280x720",
  }).map(([work, line]) => {
    const pair = [1, availableParallelism()].map((jobs) =>
      life(`${line} --jobs ${jobs} --out out/a.gif`),
    );
    const [one, all] = timeSideBySide(pair, 5);
    const peaks = `${pair.map((command) => peakMegabytes(command)).join(" and ")} MB`;
    return { work, "--jobs 1": ms(one), "all cores": ms(all), faster: times(one / all), peaks };
  });
  printTable("Threads", rows);
}
