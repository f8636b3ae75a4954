// What is pinned of the second release. It wrote the files in 61ee71d/stored from the manifest
// there.
import { createHash } from "node:crypto";

const INPUTS = "61ee71d/inputs";
const STORED = "61ee71d/stored";

const CAMERAS = [
  "acorn --camera follow --ticks 400 --duration 2 --size 160",
  "r-pentomino --camera whole --ticks 60 --every 5 --trail 3 --theme ember --size 200x120",
  "gosper-gun --camera zoom-out --duration 1 --size 140 --theme dark",
  "gosper-gun --grid none --from 2^20+1 --ticks 3 --size 160",
  "lwss --seamless --camera follow --size 160x90",
  "random --grid 400 --camera board --ticks 3 --size 120x120",
  'acorn --shot "at=2,4 width=20" --ticks 12 --size 150',
  'acorn --shot "at=2,4 width=10 tick=1" --shot "at=0,-20 width=300 tick=500 time=1" --size 150',
  'pulsar --shot "at=7,7 width=6 time=0" --shot "at=7,7 width=40 time=1" --fps 10 --size 130',
  "stairs --ticks 200 --duration 2 --fps 25 --hold-first 0.5 --hold 1 --size 120",
  "galaxy --seamless --duration 3 --size 120",
];

const FIGURES = [
  "stairs --grid 30 --ticks 12 --shade change --legend --size 260",
  "r-pentomino --ticks 90 --every 9 --shade age --legend --chart population --size 320x240",
  "acorn --camera follow --ticks 900 --duration 1 --chart population --shade age --size 240",
  "brain-ship --seamless --legend --label {rule}:{pop} --size 200",
];

const RULES = [
  "hex-flower --ticks 8",
  "random --rule B2o/S2m34H --grid 14 --edges wrap --ticks 6 --rotate 180",
  "bug --ticks 8 --grid fit --label {rule}",
  "random --rule R2,C4,S4-9,B5-7,NC --grid 24 --edges wrap --ticks 6",
  "random --rule MAPARYBFg --grid 16 --ticks 5",
  "random --rule MAPAMbygIJTreBJqUXsgaojHA --grid 12 --ticks 5 --shade marks",
  "block --rule W30 --grid 24 --ticks 10 --shade marks --label {rule}",
  "glider --rule B03/S23 --grid fit --ticks 7",
  "wire-circuit --seamless --legend",
  `random --rule ${INPUTS}/Spirals.rule --grid 20 --edges wrap --density 0.67 --ticks 8 --legend`,
  `${INPUTS}/embedded.rle --grid 20 --ticks 8`,
  `${INPUTS}/walls.rle --grid 14 --ticks 24`,
  `${INPUTS}/walls.rle --grid 14 --ticks 24 --shade marks --legend`,
  `${INPUTS}/super.rle --grid 12 --ticks 8 --shade marks`,
  `${INPUTS}/wrapped.mcl --ticks 12`,
  `${INPUTS}/glider.mc --grid fit --ticks 5`,
  `${INPUTS}/bitmap.pbm --grid 12 --ticks 5`,
  "text:Life --grid fit --ticks 4",
  // From afar, a tie among states goes by the order of the cells, and so by the choice of engine.
  'random --rule WireWorld --grid 300 --edges open --density 0.7 --shot "at=150,150 width=8000" --from 600 --ticks 1',
].map((line) => `${line} --size 200`);

const COMPARISONS = [
  "glider lwss --seamless --size 240",
  "replicator --rule Life --rule HighLife --grid 24 --ticks 13 --size 260",
  "toad beacon --rule Life --rule Seeds --ticks 4 --grid fit --label {pop} --size 300",
  "acorn rabbits --camera follow --ticks 60 --every 10 --chart population --size 400x220",
].map((line) => `compare ${line} --out out/a.gif`);

/**
 * --auto may learn to choose better, and a pin of these is then dropped on purpose. No other is.
 */
const AUTOMATIC = [
  "run block --out out/a.png",
  "run pulsar --size 140 --out out/a.gif",
  "run space-rake --size 160x90 --out out/a.gif",
  "run diehard --size 120 --out out/a.gif",
  "run r-pentomino --size 120 --max-bytes 60KB --out out/a.gif",
  "run pentadecathlon --format sheet --size 80 --out out/a.png",
  "run glider --out out/a.csv",
  "compare glider copperhead --size 240 --out out/a.gif",
].map((line) => `${line} --auto`);

const OTHER_OUTPUTS = [
  "run gosper-gun --grid none --ticks 1e12 --size 120 --out out/a.png",
  "run acorn --grid none --ticks 1e6 --out out/a.mc",
  "run acorn --grid none --ticks 1e9 --every 1e8 --format stats --out out/a.csv",
  "run acorn --grid none --ticks 300 --rotate 90 --out out/a.rle",
  `run random --rule ${INPUTS}/Spirals.rule --grid 9 --ticks 3 --out out/a.rle`,
];

const REOPENED = [
  ..."plane.mc torus.mc brain.mc flashing.mc flashing.rle embedded.rle bug.rle".split(" "),
  "literal.rle --edges wrap",
  "marks.rle --shade marks",
  `spirals.mc --rule-path ${INPUTS}`,
  `spirals.rle --rule-path ${INPUTS}`,
  "wire.csv --rule WireWorld",
].map((line) => `run ${STORED}/${line} --camera whole --ticks 4 --out out/a.csv`);

const ANSWERS = [
  ..."space-rake blinker-puffer hex-flower bug wire-circuit".split(" "),
  `${INPUTS}/glider.mc`,
  `${INPUTS}/walls.rle`,
  "replicator --limit 100",
].map((line) => `info ${line}`);

const FAILURES = [
  "run glider --grid none --edges wrap",
  "run glider --rule Nobili32",
  "run glider --fps 60 --out out/a.gif",
  "run glider --check --out out/a.mp4",
  "run glider --ticks 6000 --out out/a.svg",
  "compare glider block --out out/a.csv",
];

export const CASES = [
  ...[...CAMERAS, ...FIGURES, ...RULES].map((line) => `run ${line} --out out/a.gif`),
  ...COMPARISONS,
  ...AUTOMATIC,
  ...OTHER_OUTPUTS,
  `batch --manifest ${STORED}/manifest.json --check`,
  ...REOPENED,
  ...ANSWERS,
  ...FAILURES,
];

export const CALLS = {
  compare: async (life) => {
    const options = { rules: ["Life", "Seeds"], ticks: 2, grid: 6, size: 200, format: "svg" };
    return createHash("sha256")
      .update(await life.compare(["toad"], options))
      .digest("hex");
  },
  "analyse, of a puffer": (life) => life.analyse("blinker-puffer"),
  "ticks, with no board": async (life) =>
    (await life.ticks("glider", { grid: "none", from: "2^30+1" }).next()).value,
};
