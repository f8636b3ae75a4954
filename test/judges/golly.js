// npm run judge:golly [-- FOLDER]. Holds the engines, the readers, the RLE and macrocell files that
// life writes and, for each pattern in FOLDER, the answer of life info to bgolly. It needs Golly,
// so it is not part of npm test.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { analyse, loadPattern, parsePattern, render } from "../../dist/lib/index.js";
import { afterAny, afterGolly, bodyOf, printScore, verdict } from "./bgolly.js";
import { judgeFamilies } from "./families.js";
import { judgePatterns } from "./patterns.js";
import { judgeSaved } from "./saved.js";

const populationOf = (rle) =>
  [...bodyOf(rle).matchAll(/(\d*)[p-y]?[A-X]/g)].reduce((sum, run) => sum + Number(run[1] || 1), 0);

await judgePatterns();
await judgeFamilies();
await judgeSaved();

for (const rule of [
  "B3/S23",
  "B36/S23",
  "B2-a/S12",
  "B3/S2-i34q",
  "23/3/4",
  "23/3/40",
  "WireWorld",
]) {
  const algorithm = { B: "HashLife", W: "RuleLoader" }[rule[0]] ?? "Generations";
  const start = await render("random", { rule, grid: 40, ticks: 1, format: "mc" });
  const rleOf = async (file, ticks) =>
    bodyOf(await render(await parsePattern(file), { grid: "none", ticks, format: "rle" }));
  for (const generations of [1, 1001, 100_003]) {
    const theirs = afterGolly(start, generations, algorithm, { format: "mc" });
    const agrees = (await rleOf(start, generations + 1)) === (await rleOf(theirs, 1));
    verdict(`${rule} as macrocell, after ${generations}`, agrees);
  }
}
printScore("macrocell, there and back");

/**
 * What is fired or left has periods of its own. This is a long time in which they all come round.
 */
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
for (const name of folder ? readdirSync(folder) : []) {
  const pattern = await loadPattern(join(folder, name)).catch(() => undefined);
  const { kind, period, settlesAt, finalPopulation } = pattern
    ? await analyse(pattern)
    : { kind: "unknown" };
  if (kind === "unknown" || (finalPopulation === 0 && settlesAt === 0)) continue;
  const start = await render(pattern, { grid: "fit", ticks: 1, format: "rle" });
  // This bgolly lacks the notations of later ones.
  if (afterAny(start, 0) === undefined) continue;
  const at = (generation) => afterAny(start, generation);
  const first = at(settlesAt);
  let agrees = populationOf(first) === finalPopulation;
  if (kind === "dies") agrees &&= populationOf(at(settlesAt - 1)) > 0;
  else if (["gun", "puffer", "rake"].includes(kind)) {
    // A puffer's smoke takes long to settle.
    const from = kind === "gun" ? settlesAt : 8000;
    const lap = await lapOf(pattern, from, period);
    const counts = [];
    for (const laps of [0, 1, 2]) counts.push(populationOf(at(from + laps * lap)));
    agrees &&= counts[1] > counts[0] && counts[2] - counts[1] === counts[1] - counts[0];
  } else if (kind === "settles") {
    // Escaping ships change the shape, so the population is followed.
    const far = 4 * period * Math.ceil(500 / period);
    for (const generation of [settlesAt + far, settlesAt + 2 * far])
      agrees &&= populationOf(at(generation)) === finalPopulation;
  } else {
    agrees &&= bodyOf(at(period)) === bodyOf(first);
    // A shorter period would divide this one. Golly's RLE drops the position, which a torus needs.
    for (let part = 2; part <= period && !pattern.rule.includes(":"); part++) {
      if (period % part === 0) agrees &&= bodyOf(at(period / part)) !== bodyOf(first);
    }
  }
  verdict(`${name}: ${kind}, period ${period}, from ${settlesAt}`, agrees);
}
if (folder) printScore("life info");
