// Runs under other rules than Life, beside bgolly.
import { existsSync } from "node:fs";
import { life, ms, needs, printTable, run, times, timeSideBySide } from "./measure.js";

const GOLLY = "/usr/share/golly";

/** The rules that the engine was tuned on, after Life itself. */
const TUNED = [
  "B36/S23",
  "B3678/S34678",
  "B3/S237e",
  "B3/S2-i34q",
  "B3-cnqy/S23-a4itz",
  "B2n3/S23-q",
  "B2-a/S12",
];
/** No soup under these was timed while it was tuned. */
const UNTUNED = [
  "B36/S125",
  "B368/S245",
  "B38/S238",
  "B2ce3ai/S23",
  "B3/S23-a5",
  "B35y/S236c",
  "B2in3/S123a",
];
const LOOPS = ["Evoloop", "SDSR-Loop", "Langtons-Loops"];

const LARGER = "R5,C0,M1,S34..58,B34..45,NM";
const FAMILIES = [
  ["WireWorld", "RuleLoader", 512, "open", 2000],
  ["WireWorld", "RuleLoader", 256, "wrap", 500],
  [LARGER, "Larger than Life", 1024, "wrap", 1000],
  [LARGER, "Larger than Life", 512, "open", 1000],
  ["B2/S/C3", "Generations", 256, "open", 1000],
  ["B245/S3H", "QuickLife", 512, "open", 10_000],
];

/** Golly's own steps and one long leap each win on some patterns, so the quicker counts. */
function timeBesideGolly(file, algorithm, generations, rounds, board = " --grid none") {
  const ours = life(`run${board} --from ${generations + 1} --ticks 1 --out out/a.rle`, file);
  const golly = [
    "bgolly",
    "-q",
    "-q",
    "-a",
    algorithm,
    "-s",
    `${GOLLY}/Rules/`,
    "-m",
    `${generations}`,
  ];
  const theirs = [[], ["-i", `${generations}`]].map((step) => [
    ...golly,
    ...step,
    "-o",
    "b.rle",
    file,
  ]);
  const [time, ...peers] = timeSideBySide([ours, ...theirs], rounds);
  const peer = Math.min(...peers);
  return {
    ratio: time / peer,
    cells: { life: ms(time), bgolly: ms(peer), "of its time": times(time / peer) },
  };
}

export function soups() {
  if (!needs("bgolly")) return;
  function timeSoup(rule) {
    run(life(`run random --rule ${rule} --grid 1024 --edges open --ticks 1 --out soup.rle`));
    return { rule, ...timeBesideGolly("soup.rle", "QuickLife", 2000, 21) };
  }
  for (const rules of [["B3/S23"], TUNED, UNTUNED]) {
    const timed = rules.map(timeSoup);
    const mean = timed.reduce((product, { ratio }) => product * ratio, 1) ** (1 / timed.length);
    printTable(
      `Soups on the plane: geometric mean ${times(mean)}`,
      timed.map(({ rule, cells }) => ({ rule, ...cells })),
    );
  }
}

export function rules() {
  if (!needs("bgolly")) return;
  const loops = LOOPS.map((name) => [name, `${GOLLY}/Patterns/Loops/${name}.rle`]);
  printTable(
    "Golly's loops, to generation 10,000",
    loops
      .filter(([, file]) => existsSync(file))
      .map(([pattern, file]) => ({
        pattern,
        ...timeBesideGolly(file, "RuleLoader", 10_000, 7).cells,
      })),
  );
  const rows = FAMILIES.map(([rule, algorithm, side, edges, generations]) => {
    const soup = `random --rule ${rule} --density 0.5 --grid ${side} --edges ${edges}`;
    run(life(`run ${soup} --ticks 1 --out soup.rle`));
    const board = edges === "open" ? undefined : "";
    const { cells } = timeBesideGolly("soup.rle", algorithm, generations, 5, board);
    return {
      rule,
      soup: `${side}x${side}, ${edges === "open" ? "plane" : "torus"}`,
      generations,
      ...cells,
    };
  });
  printTable("Other families", rows);
}
