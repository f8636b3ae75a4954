// Finds the files that are installed with the package: patterns, glyphs, worker scripts, the
// studio's page and dependencies.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { BundledPattern } from "../app/source.js";

// This file and the bundles that hold it are all two folders below the package's root.
const ROOT = join(import.meta.dirname, "../..");
const PATTERNS = join(ROOT, "patterns");

export const WORKER_SCRIPT = join(ROOT, "dist/cli/worker.cjs");
export const FRAME_WORKER_SCRIPT = join(ROOT, "dist/cli/frame-worker.cjs");

export function readPackageVersion(): string {
  return (JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string })
    .version;
}

export function readStudioTemplate(): string {
  return readFileSync(join(ROOT, "dist/studio/page.html"), "utf8");
}

export function readOtherGlyphs(): Record<string, string> {
  const json = readFileSync(join(ROOT, "src/font/other-glyphs.json"), "utf8");
  return JSON.parse(json) as Record<string, string>;
}

export async function loadWebpCodec(): Promise<Uint8Array> {
  // A static import of this module would slow the start of every run.
  const { createRequire } = await import("node:module");
  const { resolve } = createRequire(join(ROOT, "package.json"));
  return readFileSync(resolve("@jsquash/webp/codec/enc/webp_enc.wasm"));
}

export function listBundledNames(): string[] {
  const files = readdirSync(PATTERNS).filter((file) => file.endsWith(".rle"));
  return files.map((file) => file.slice(0, -".rle".length)).sort();
}

/** Returns the path of the bundled file that a bare name such as `stairs` or `stairs.csv` means. */
export function findBundledFile(name: string): string | undefined {
  const wanted = [name.toLowerCase(), `${name.toLowerCase()}.rle`];
  const file = readdirSync(PATTERNS).find((each) => wanted.includes(each));
  return file && join(PATTERNS, file);
}

export function readBundledPatterns(): BundledPattern[] {
  return listBundledNames().map((id) => {
    const text = readFileSync(join(PATTERNS, `${id}.rle`), "utf8");
    const comment = (key: string) => new RegExp(`^#${key} (.*)`, "m").exec(text)?.[1] ?? "";
    return { id, name: comment("N"), discoverer: comment("O"), description: comment("C") };
  });
}
