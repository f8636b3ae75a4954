// V8 sets aside 10 GB of addresses for each WebAssembly memory, and never touches them. That is free, unless
// the address space is capped, as by ulimit -v or a job scheduler. Only a flag at Node's start can turn it off.
import { readFileSync } from "node:fs";

const FLAG = "--disable-wasm-trap-handler";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export function hasRestarted(): boolean {
  return process.execArgv.includes(FLAG);
}

export function needsRestart(): boolean {
  if (process.platform !== "linux" || hasRestarted()) return false;
  try {
    return /Max address space +\d/.test(readFileSync("/proc/self/limits", "utf8"));
  } catch {
    return false;
  }
}

/** Runs the same command with that flag, and ends as it does. */
export function restart(): void {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const words = [FLAG, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, words, { stdio: "inherit" });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}
