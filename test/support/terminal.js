// util-linux's script gives a command a real terminal.
import { spawn, spawnSync } from "node:child_process";
import { expect, onTestFinished, vi } from "vitest";
import { BIN } from "./command.js";

export const hasTerminal = /util-linux/.test(spawnSync("script", ["--version"]).stdout);
export const LIFE = `"${process.execPath}" "${BIN}"`;

export function inTerminal(bashScript) {
  const env = { ...process.env, TERM: "xterm", NO_COLOR: "1", SHELL: "/bin/bash" };
  const child = spawn("script", ["-qec", bashScript, "/dev/null"], { env });
  onTestFinished(() => void child.kill());
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  return {
    ended: new Promise((resolve) => child.on("close", (status) => resolve({ status, screen }))),
    press(key) {
      screen = "";
      child.stdin.write(key);
    },
    shows: (text) =>
      vi.waitFor(() => expect(screen).toMatch(text), { timeout: 60_000, interval: 10 }),
  };
}
