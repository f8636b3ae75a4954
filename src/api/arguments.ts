// Checks the arguments of the library's functions. A caller in plain JavaScript can pass anything,
// and is told what was wrong by a LifeError.
import type { Context, Hooks, Platform } from "../app/context.js";
import { readSettings, type Settings, splitRulePath } from "../app/options/settings.js";
import { LifeError } from "../core/errors.js";
import { Scheduler } from "../core/scheduler.js";

export function readOptions(
  { system }: Platform,
  options: unknown,
  otherKeys: string[] = [],
): Settings {
  const settings = readSettings(
    expectObject(options, "options", "{ ticks: 70 }"),
    undefined,
    otherKeys,
  );
  return splitRulePath(settings, system.pathDelimiter);
}

export function createContext(platform: Platform, given: unknown): Context {
  const hooks: Hooks = expectObject(given, "hooks", "{ signal, onProgress, onWarning }");
  if (typeof (hooks.signal ?? new AbortController().signal).throwIfAborted !== "function") {
    throw new LifeError("usage", "signal is not an AbortSignal", "Give controller.signal.");
  }
  for (const name of ["onProgress", "onWarning"] as const) {
    if (typeof (hooks[name] ?? (() => {})) === "function") continue;
    throw new LifeError("usage", `${name} is not a function`, "Give a function, or leave it out.");
  }
  return {
    ...platform,
    scheduler: new Scheduler(platform.system, hooks),
    warn: (message) => hooks.onWarning?.(message),
  };
}

export function readContent(content: unknown): string | Uint8Array {
  if (typeof content === "string") return content;
  if (isArrayBuffer(content)) return new Uint8Array(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new LifeError("usage", "the content is neither text nor bytes", "Is an await missing?");
}

/** Unlike `instanceof`, this knows a buffer from another realm, such as a test runner's. */
function isArrayBuffer(value: unknown): value is ArrayBufferLike {
  return /^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(value));
}

function expectObject(value: unknown, name: string, example: string): object {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  const remedy = `Give one such as ${example}, or leave it out.`;
  throw new LifeError("usage", `the ${name} are not an object`, remedy);
}
