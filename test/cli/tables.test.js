// Runs the example programs in docs/tables.md, exactly as they are written there.
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN, inProject, workspace } from "../support/command.js";
import { decodePng, GREEN } from "../support/pictures.js";

const page = readFileSync(inProject("docs/tables.md"), "utf8");
const works = (program, words) => spawnSync(program, words).status === 0;

test.for([
  { language: "r", programs: ["Rscript"], probe: ["-e", "library(ggplot2)"], plot: "ticks.png" },
  {
    language: "python",
    // A distribution's packages are for its own Python, which may not be the first on the path.
    programs: ["python3", "/usr/bin/python3"],
    probe: ["-c", "import pandas, matplotlib"],
    plot: "population.png",
  },
])(
  "the $language program prints what the page says, and plots",
  ({ language, programs, probe, plot }, { skip }) => {
    const program = programs.find((each) => works(each, probe));
    skip(!program);
    const space = workspace({
      code: page
        .split(`\`\`\`${language}\n`)
        .slice(1)
        .map((rest) => rest.split("```")[0])
        .join("\n"),
      "bin/life": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`,
    });
    chmodSync(space.path("bin/life"), 0o755);
    const { status, stderr, text } = space.shell(`PATH="$PWD/bin:$PATH" ${program} code`);
    expect(status, stderr).toBe(0);
    expect(text.trim()).toBe(/Each prints `(.+?)`/.exec(page)[1]);
    for (const name of [plot, "objects.png"])
      expect(decodePng(space.read(name)).coloursIn()).toContain(GREEN);
  },
);
