// A caller in plain JavaScript can pass anything, and is told what was wrong with a LifeError.
import { fileURLToPath } from "node:url";
import { isAnyArrayBuffer } from "node:util/types";
import { LifeError } from "../core/errors.js";
import { Pacer } from "../core/pacer.js";
import type { Context, Hooks } from "../app/context.js";
import { readSettings, type Settings } from "../app/options/settings.js";

export function settingsOf(options: unknown, otherKeys: string[] = []): Settings {
  return readSettings(objectOf(options, "options", "{ ticks: 70 }"), undefined, otherKeys);
}

export function contextOf(given: unknown): Context {
  const hooks: Hooks = objectOf(given, "hooks", "{ signal, onProgress, onWarning }");
  if (typeof (hooks.signal ?? new AbortController().signal).throwIfAborted !== "function") {
    throw new LifeError("usage", "signal is not an AbortSignal", "Give controller.signal.");
  }
  for (const name of ["onProgress", "onWarning"] as const) {
    if (typeof (hooks[name] ?? (() => {})) === "function") continue;
    throw new LifeError("usage", `${name} is not a function`, "Give a function, or leave it out.");
  }
  return { pacer: new Pacer(hooks), warn: (message) => hooks.onWarning?.(message) };
}

export function contentOf(content: unknown): string | Uint8Array {
  if (typeof content === "string") return content;
  if (isAnyArrayBuffer(content)) return new Uint8Array(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new LifeError("usage", "the content is neither text nor bytes", "Is an await missing?");
}

export function pathOf(url: URL): string {
  try {
    return fileURLToPath(url);
  } catch {
    const remedy = "Give a path or a local file: URL. Pass what you download to parsePattern.";
    throw new LifeError("usage", `${url.href} is not a file on this machine`, remedy);
  }
}

function objectOf(value: unknown, name: string, example: string): object {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  const remedy = `Give one such as ${example}, or leave it out.`;
  throw new LifeError("usage", `the ${name} are not an object`, remedy);
}
