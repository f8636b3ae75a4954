// Objects at their plainest, on the oracle's worlds: apgcodes, and separation by trying every way.
import { readFileSync } from "node:fs";
import { render } from "../../dist/lib/index.js";
import { fixture } from "./command.js";
import { AROUND, atOrigin, boxOf, listed, pointOf } from "./oracle.js";

export function parseCsv(text) {
  const [header, ...lines] = text.trim().split("\n");
  const keys = header.split(",");
  const valueOf = (field) => (field === "" || Number.isNaN(Number(field)) ? field : Number(field));
  return lines.map((line) =>
    Object.fromEntries(line.split(",").map((field, at) => [keys[at], valueOf(field)])),
  );
}

export const published = (name) => parseCsv(readFileSync(fixture(`objects/${name}.csv`), "utf8"));

export const objectRows = async (pattern, options) =>
  parseCsv(String(await render(pattern, { ...options, format: "objects" })));

export const byTick = (rows) =>
  [...new Set(rows.map(({ tick }) => tick))].map((tick) => rows.filter((row) => row.tick === tick));

export function cellsOfCode(code) {
  const gapOf = (_, digit) => "0".repeat(4 + parseInt(digit, 36));
  const spelled = code.split("_")[1].replace(/y(.)/g, gapOf);
  const strips = spelled.replaceAll("w", "00").replaceAll("x", "000").split("z");
  const cells = new Map();
  strips.forEach((strip, at) =>
    strip.split("").forEach((digit, x) => {
      for (let bit = 0; bit < 5; bit++)
        if ((parseInt(digit, 32) >> bit) & 1) cells.set(`${x},${5 * at + bit}`, 1);
    }),
  );
  return cells;
}

function spell(placed) {
  const cells = atOrigin(placed);
  const { width, height } = boxOf(cells);
  const digitAt = (x, top) =>
    [0, 1, 2, 3, 4].reduce((sum, bit) => sum + (cells.has(`${x},${top + bit}`) << bit), 0);
  const strips = Array.from({ length: Math.ceil(height / 5) }, (_, strip) =>
    Array.from({ length: width }, (_, x) => digitAt(x, 5 * strip).toString(32))
      .join("")
      .replace(/0+$/, "")
      .replace(/0{4,39}/g, ({ length }) => `y${(length - 4).toString(36).replace("0", "-")}`)
      .replace(/(?<!y)000/g, "x")
      .replace(/(?<!y)00/g, "w")
      .replaceAll("-", "0"),
  );
  return strips.join("z");
}

export const turned = (cells, [a, b, c, d]) =>
  new Map([...cells.keys()].map(pointOf).map(([x, y]) => [`${a * x + b * y},${c * x + d * y}`, 1]));

// prettier-ignore
export const SQUARE_TURNS = [1, -1].flatMap((a) => [1, -1].flatMap((d) => [[a, 0, 0, d], [0, a, d, 0]]));

/**
 * `step` gives a world's next generation. It is undefined if the cells are not back within `limit`.
 */
export function phasesOf(cells, step, limit = 100) {
  const phases = [cells];
  const start = listed(atOrigin(cells)).join();
  for (let now = step(cells); phases.length <= limit; now = step(now)) {
    if (listed(atOrigin(now)).join() === start) return { phases, after: now };
    phases.push(now);
  }
  return undefined;
}

export function codeOf(cells, step, turns = SQUARE_TURNS) {
  const { phases, after } = phasesOf(cells, step);
  const hasMoved = listed(after).join() !== listed(cells).join();
  const still = phases.length === 1 ? `xs${cells.size}` : `xp${phases.length}`;
  const [best] = phases
    .flatMap((phase) => turns.map((turn) => spell(turned(phase, turn))))
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  return `${hasMoved ? `xq${phases.length}` : still}_${best}`;
}

/** The groups of cells that touch. */
export function islandsOf(cells) {
  const left = new Set(cells.keys());
  const islands = [];
  for (const first of left) {
    const island = [first];
    left.delete(first);
    for (const key of island) {
      const [x, y] = pointOf(key);
      island.push(
        ...AROUND.map(([dx, dy]) => `${x + dx},${y + dy}`).filter((to) => left.delete(to)),
      );
    }
    islands.push(island);
  }
  return islands;
}

/** The most parts that a still life's islands can be put into, so that each is still alone. */
export function countMostParts(cells, step) {
  const islands = islandsOf(cells);
  const isStill = (subset) => {
    const part = new Map(
      islands.flatMap((keys, at) => ((subset >> at) & 1 ? keys : [])).map((key) => [key, 1]),
    );
    return listed(step(part)).join() === listed(part).join();
  };
  const still = Array.from({ length: 2 ** islands.length }, (_, subset) => isStill(subset));
  const most = [0];
  for (let set = 1; set < still.length; set++) {
    most[set] = -Infinity;
    for (let part = set; part > 0; part = (part - 1) & set)
      if (still[part]) most[set] = Math.max(most[set], 1 + most[set ^ part]);
  }
  return most.at(-1);
}
