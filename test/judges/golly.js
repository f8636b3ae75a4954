// npm run judge:golly [-- FOLDER]. Holds the engines, the RLE and macrocell files that life writes
// and, for each pattern in FOLDER, the answer of life info to bgolly. It needs Golly, so it is not
// part of npm test.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { analyse, loadPattern, parsePattern, render } from "../../dist/lib/index.js";

const scratch = mkdtempSync(join(tmpdir(), "life-golly-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

async function afterGolly(file, generations, algorithm = "QuickLife", format = "rle") {
  const [from, to] = [join(scratch, "in"), join(scratch, `out.${format}`)];
  writeFileSync(from, file);
  execFileSync("bgolly", ["-q", "-q", "-a", algorithm, "-m", String(generations), "-o", to, from], {
    stdio: "pipe",
  });
  return readFileSync(to, "latin1");
}

const bodyOf = (rle) =>
  String(Buffer.from(rle))
    .replace(/^(#|x =).*/gm, "")
    .replace(/\s/g, "");
const populationOf = (rle) =>
  [...bodyOf(rle).matchAll(/(\d*)[oA-X]/g)].reduce((sum, run) => sum + Number(run[1] || 1), 0);

let [agreed, differed] = [0, 0];
function verdict(what, agrees) {
  if (agrees) return agreed++;
  console.log(`differs: ${what}`);
  process.exitCode = 1;
  return differed++;
}

const LETTERS = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];
const shapes = LETTERS.flatMap((letters, count) =>
  letters.split("").map((letter) => `B3/S${count}${letter}`),
);
const grids =
  "P20,13 T33,9 T20+3,12 T20,12-5 T0,9 T9,0 P0,9 K20*,13 K20,13* K20*+1,13 K13,20*+1 C20,13 S17".split(
    " ",
  );
const families = [
  "B36/S23",
  "B2-a/S12",
  "B13/S012V",
  "/2/3",
  "345/2/4",
  "2-a3/2ce3/6",
  "23/3/40",
  "345/2/4:K20*,13",
];

for (const rule of [...shapes, ...grids.map((grid) => `B36/S238:${grid}`), ...families]) {
  const options = { rule, density: 0.5, format: "rle", grid: rule.includes(":") ? undefined : 50 };
  const start = await render("random", { ...options, ticks: 1 });
  const generations = shapes.includes(rule) ? 1 : 150;
  const ours = await render(await parsePattern(start), {
    grid: "fit",
    ticks: generations + 1,
    format: "rle",
  });
  const theirs = await afterGolly(
    start,
    generations,
    rule.startsWith("B") ? "QuickLife" : "Generations",
  );
  verdict(rule, bodyOf(ours) === bodyOf(theirs));
}
console.log(`rules and grids: ${agreed} agree, ${differed} differ`);

[agreed, differed] = [0, 0];
for (const rule of ["B3/S23", "B36/S23", "B2-a/S12", "B3/S2-i34q", "23/3/4", "23/3/40"]) {
  const algorithm = rule.startsWith("B") ? "HashLife" : "Generations";
  const start = await render("random", { rule, grid: 40, ticks: 1, format: "mc" });
  const rleOf = async (file, ticks) =>
    bodyOf(await render(await parsePattern(file), { grid: "none", ticks, format: "rle" }));
  for (const generations of [1, 1001, 100_003]) {
    const theirs = await afterGolly(start, generations, algorithm, "mc");
    const agrees = (await rleOf(start, generations + 1)) === (await rleOf(theirs, 1));
    verdict(`${rule} as macrocell, after ${generations}`, agrees);
  }
}
console.log(`macrocell, there and back: ${agreed} agree, ${differed} differ`);

/** What is fired or left has periods of its own. This is a long time in which they all come round. */
async function lapOf(pattern, from, period) {
  const options = {
    grid: "none",
    from: from + 1,
    ticks: 120 * period,
    every: period,
    format: "stats",
  };
  const rows = String(Buffer.from(await render(pattern, options))).match(/(?<=^\d+,)\d+/gm);
  const gains = rows.slice(1).map((count, at) => count - rows[at]);
  let periods = 1;
  while (gains.slice(periods).some((gain, at) => gain !== gains[at])) periods++;
  return periods * period * Math.ceil(500 / (periods * period));
}

const folder = process.argv[2];
[agreed, differed] = [0, 0];
for (const name of folder ? readdirSync(folder) : []) {
  const pattern = await loadPattern(join(folder, name)).catch(() => undefined);
  const { kind, period, settlesAt, finalPopulation } = pattern
    ? await analyse(pattern)
    : { kind: "unknown" };
  if (kind === "unknown" || (finalPopulation === 0 && settlesAt === 0)) continue;
  const start = await render(pattern, { grid: "fit", ticks: 1, format: "rle" });
  const at = (generation) =>
    afterGolly(start, generation, pattern.rule.startsWith("B") ? "QuickLife" : "Generations");
  const first = await at(settlesAt);
  let agrees = populationOf(first) === finalPopulation;
  if (kind === "dies") agrees &&= populationOf(await at(settlesAt - 1)) > 0;
  else if (["gun", "puffer", "rake"].includes(kind)) {
    // A puffer's smoke takes long to settle.
    const from = kind === "gun" ? settlesAt : 8000;
    const lap = await lapOf(pattern, from, period);
    const counts = [];
    for (const laps of [0, 1, 2]) counts.push(populationOf(await at(from + laps * lap)));
    agrees &&= counts[1] > counts[0] && counts[2] - counts[1] === counts[1] - counts[0];
  } else if (kind === "settles") {
    // Escaping ships change the shape, so the population is followed.
    const far = 4 * period * Math.ceil(500 / period);
    for (const generation of [settlesAt + far, settlesAt + 2 * far])
      agrees &&= populationOf(await at(generation)) === finalPopulation;
  } else {
    agrees &&= bodyOf(await at(period)) === bodyOf(first);
    // A shorter period would divide this one. Golly's RLE drops the position, which a torus needs.
    for (let part = 2; part <= period && !pattern.rule.includes(":"); part++) {
      if (period % part === 0) agrees &&= bodyOf(await at(period / part)) !== bodyOf(first);
    }
  }
  verdict(`${name}: ${kind}, period ${period}, from ${settlesAt}`, agrees);
}
if (folder) console.log(`life info: ${agreed} agree, ${differed} differ`);
