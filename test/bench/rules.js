// Soups under other families of rules, beside bgolly.
import { life, ms, needs, printTable, run, times, timeSideBySide } from "./measure.js";

const LARGER = "R5,C0,M1,S34..58,B34..45,NM";
const SOUPS = [
  ["WireWorld", "RuleLoader", 512, "open", 2000],
  ["WireWorld", "RuleLoader", 256, "wrap", 500],
  [LARGER, "Larger than Life", 1024, "wrap", 1000],
  [LARGER, "Larger than Life", 512, "open", 1000],
  ["R10,C0,M1,S70..120,B68..92,NN", "Larger than Life", 512, "wrap", 300],
  ["B36/S23", "QuickLife", 1024, "open", 5000],
  ["B3/S2-i34q", "QuickLife", 1024, "open", 2000],
  ["B2/S/C3", "Generations", 256, "open", 1000],
  ["B245/S3H", "QuickLife", 512, "open", 10_000],
  ["B245/S3H", "QuickLife", 1024, "wrap", 2000],
  ["B2/S34H", "QuickLife", 1024, "open", 2000],
];

export function rules() {
  if (!needs("bgolly")) return;
  const rows = SOUPS.map(([rule, algorithm, side, edges, generations]) => {
    const soup = `random --rule ${rule} --density 0.5 --grid ${side} --edges ${edges}`;
    run(life(`run ${soup} --ticks 1 --out soup.rle`));
    const board = edges === "open" ? " --grid none" : "";
    const ours = life(`run soup.rle${board} --from ${generations + 1} --ticks 1 --out out/a.rle`);
    const golly = ["bgolly", "-q", "-q", "-a", algorithm, "-s", "/usr/share/golly/Rules/"];
    const theirs = (...step) => [
      ...golly,
      "-m",
      `${generations}`,
      ...step,
      "-o",
      "b.rle",
      "soup.rle",
    ];
    const [time, ...peers] = timeSideBySide([ours, theirs(), theirs("-i", `${generations}`)], 5);
    const peer = Math.min(...peers);
    return {
      rule,
      soup: `${side}x${side}, ${edges === "open" ? "plane" : "torus"}`,
      generations,
      life: ms(time),
      bgolly: ms(peer),
      "of its time": times(time / peer),
    };
  });
  printTable("Other rules", rows);
}
