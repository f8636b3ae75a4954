// Times life docs beside a batch that makes the same images, and on many pages and blocks.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, here, life, ms, printTable, run, timeSideBySide } from "./measure.js";

const PATTERNS = ["glider", "lwss", "pulsar", "gosper-gun", "galaxy", "copperhead"];

function write(name, text) {
  writeFileSync(join(folder, name), text);
}

export function docs() {
  const blocks = PATTERNS.map((pattern) => `<!-- life ${pattern} --seamless -->\n\n`).join("");
  const animations = PATTERNS.flatMap((pattern) =>
    ["github-light", "github-dark"].map((theme) => ({ pattern, theme, seamless: true })),
  );
  write("six.md", blocks);
  write("six.json", JSON.stringify({ defaults: { out: "out/{name}-{theme}.gif" }, animations }));

  const prose = readFileSync(here("../../docs/camera.md"), "utf8");
  mkdirSync(join(folder, "site"));
  for (let page = 0; page < 200; page++)
    write(`site/${page}.md`, `${prose}\n<!-- life random --seed ${page} -g 20 --edges wrap -->\n`);
  run(life("docs site"));

  const work = {
    "six blocks, light and dark": life("docs six.md --images out"),
    "the same twelve images from a manifest": life("batch --manifest six.json"),
    "--check of 200 pages, with a block in each": life("docs site --check"),
  };
  const times = timeSideBySide(Object.values(work), 7);
  printTable(
    "Markdown",
    Object.keys(work).map((name, at) => ({ work: name, time: ms(times[at]) })),
  );
}
