// V8 sets aside 10 GB of addresses for each WebAssembly memory, and never touches them. That is free, unless
// the address space is capped, as by ulimit -v or a job scheduler. Only a flag at Node's start can turn it off.
import { existsSync, readFileSync } from "node:fs";

const FLAG = "--disable-wasm-trap-handler";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
/** A memory that can grow still sets aside all that it may grow to, so that is this share of the cap. */
const SHARE_A_MEMORY = 1 / 10;
const [PAGE, MAX_PAGES] = [2 ** 16, 2 ** 15];
const WATCH_MS = 200;

export function isUnderCap(): boolean {
  return process.execArgv.includes(FLAG);
}

/** In bytes. Undefined if there is none, or the flag has been given. */
export function capToRestartFor(): number | undefined {
  if (process.platform !== "linux" || isUnderCap()) return undefined;
  try {
    const limits = readFileSync("/proc/self/limits", "utf8");
    return Number(/Max address space +(\d+)/.exec(limits)?.[1]) || undefined;
  } catch {
    return undefined;
  }
}

/** Runs the same command with that flag, and ends as it does. */
export function restart(cap: number): void {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const pages = Math.min(Math.floor((cap * SHARE_A_MEMORY) / PAGE), MAX_PAGES);
  const flags = [FLAG, `--wasm-max-mem-pages=${pages}`, ...process.execArgv];
  const child = spawn(process.execPath, [...flags, ...process.argv.slice(1)], {
    stdio: descriptorsToPassOn(),
    env: { ...process.env, LIFE_RESTARTED_BY: String(process.pid) },
  });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  child.on("error", ({ message }) => {
    process.stderr.write(
      `life: cannot start again under ulimit -v: ${message}\n  Raise the limits.\n`,
    );
    process.exitCode = 1;
  });
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

/** SIGKILL cannot be passed on, so a restarted command watches for the end of the first. */
export function followRestarter(): void {
  const parent = Number(process.env.LIFE_RESTARTED_BY);
  if (!parent) return;
  const watch = () => process.ppid === parent || process.kill(process.pid, "SIGTERM");
  setInterval(watch, WATCH_MS).unref();
}

/** The usual three, and any that an argument names, each under its own number. */
function descriptorsToPassOn(): (number | "ignore")[] {
  const named = process.argv
    .flatMap((word) => /\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(word)?.[1] ?? [])
    .map(Number);
  const isOpen = (descriptor: number) => existsSync(`/proc/self/fd/${descriptor}`);
  const wanted = [0, 1, 2, ...named.filter(isOpen)];
  return Array.from({ length: Math.max(...wanted) + 1 }, (_, at) =>
    wanted.includes(at) ? at : "ignore",
  );
}
