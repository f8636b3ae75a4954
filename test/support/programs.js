// Outside programs. A test that needs one is skipped without it; .ci/programs installs them.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function pathOf(program) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  return paths.find(existsSync);
}

export const has = (...programs) => programs.every(pathOf);

export function outputOf(program, words, input) {
  return execFileSync(program, words, { input, maxBuffer: 2 ** 28, stdio: "pipe" });
}

export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: pathOf("chromium"), args: ["--disable-gpu"] });
}
