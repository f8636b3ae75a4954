// Lets the command run when its address space is capped, as by `ulimit -v` or a job scheduler.
//
// V8 reserves 10 GB of addresses for each WebAssembly memory, and never touches most of them. That
// costs nothing without a cap, but fails under one. Only a flag at Node's start turns it off, so
// under a cap the command starts itself again as a child process with that flag.
import { existsSync, readFileSync } from "node:fs";

const NO_TRAP_HANDLER_FLAG = "--disable-wasm-trap-handler";
const FORWARDED_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
/**
 * Even with the flag, V8 reserves all that a memory may grow to. So each memory is limited to this
 * share of the cap.
 */
const CAP_SHARE_PER_MEMORY = 1 / 10;
const WASM_PAGE_BYTES = 2 ** 16;
/** However large the cap is, a memory is limited to 2 GiB. */
const MAX_PAGES = 2 ** 15;
const PARENT_CHECK_INTERVAL_MS = 200;

/** Says whether Node has the flag, which means that the command was restarted under a cap. */
export function isAddressSpaceCapped(): boolean {
  return process.execArgv.includes(NO_TRAP_HANDLER_FLAG);
}

/** Gives the cap in bytes, or undefined if there is none or Node already has the flag. */
export function findUnhandledCap(): number | undefined {
  if (process.platform !== "linux" || isAddressSpaceCapped()) return undefined;
  try {
    const limits = readFileSync("/proc/self/limits", "utf8");
    return Number(/Max address space +(\d+)/.exec(limits)?.[1]) || undefined;
  } catch {
    return undefined;
  }
}

/** Runs the same command with the flag, and ends with the exit code or signal that ends it. */
export function restartUnderCap(cap: number): void {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const pages = Math.min(Math.floor((cap * CAP_SHARE_PER_MEMORY) / WASM_PAGE_BYTES), MAX_PAGES);
  const flags = [NO_TRAP_HANDLER_FLAG, `--wasm-max-mem-pages=${pages}`, ...process.execArgv];
  const child = spawn(process.execPath, [...flags, ...process.argv.slice(1)], {
    stdio: listInheritedDescriptors(),
    env: { ...process.env, LIFE_RESTARTED_BY: String(process.pid) },
  });
  for (const signal of FORWARDED_SIGNALS) process.on(signal, () => child.kill(signal));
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

/**
 * Makes a restarted command end when the first one does. The first passes its signals on, but
 * cannot do that for SIGKILL.
 */
export function exitWithParent(): void {
  const parent = Number(process.env.LIFE_RESTARTED_BY);
  if (!parent) return;
  const checkParent = () => {
    if (process.ppid !== parent) process.kill(process.pid, "SIGTERM");
  };
  setInterval(checkParent, PARENT_CHECK_INTERVAL_MS).unref();
}

/**
 * Builds the child's `stdio`: the three standard streams, and any open descriptor that an argument
 * names, as in /dev/fd/3. Each keeps its number.
 */
function listInheritedDescriptors(): (number | "ignore")[] {
  const named = process.argv
    .flatMap((word) => /\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(word)?.[1] ?? [])
    .map(Number);
  const isOpen = (descriptor: number) => existsSync(`/proc/self/fd/${descriptor}`);
  const wanted = [0, 1, 2, ...named.filter(isOpen)];
  return Array.from({ length: Math.max(...wanted) + 1 }, (_, at) =>
    wanted.includes(at) ? at : "ignore",
  );
}
