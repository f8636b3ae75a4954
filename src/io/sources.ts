// Finds and reads the patterns that are files, bundled or the user's, or come down a pipe.
import { basename, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseGeneratedSource, type Source, type Sources, splitFileName } from "../app/source.js";
import { LifeError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import { WEIGHT_PER_BYTE } from "../formats/decode.js";
import { bundledNames, bundledPath } from "./package-files.js";
import { readInput, readStandardInput } from "./read.js";
import { ruleShelfOf } from "./rule-files.js";
import { isLink, statOf } from "./stat.js";

export const NODE_SOURCES: Sources = {
  find: (name) => findSource(name instanceof URL ? toPath(name) : name),
  read: readSource,
  ruleFiles: ({ kind, path }, rulePath = [], pacer) =>
    ruleShelfOf(kind === "file" ? [dirname(path!), ...rulePath] : rulePath, pacer),
  bundledNames,
  missingRemedy: "Check the path, or see the bundled patterns with: life list",
};

/** A file wins over any other meaning of its name. A relative path starts from `base`. */
export function findSource(argument: string, base = ""): Source {
  if (argument === "-") return { kind: "stdin", input: "-", stem: "stdin", extension: "" };
  const path = base === "" || isAbsolute(argument) ? argument : join(base, argument);
  const stats = statOf(path);
  const names = splitFileName(basename(argument));
  if (stats ? !stats.isDirectory() : isLink(path))
    return { kind: "file", input: path, path, ...names };

  const bundled = bundledPath(argument);
  if (bundled)
    return { kind: "bundled", input: argument, path: bundled, ...splitFileName(basename(bundled)) };
  return (
    parseGeneratedSource(argument) ?? {
      kind: stats ? "folder" : "missing",
      input: path,
      path,
      ...names,
    }
  );
}

async function readSource(source: Source, pacer: Pacer): Promise<Uint8Array> {
  const { path, input } = source;
  const stats = path === undefined ? undefined : statOf(path);
  if (stats?.isFile()) {
    if (stats.size <= LIMITS.inputBytes) pacer.weigh(stats.size * WEIGHT_PER_BYTE);
    return readInput(path!, input);
  }
  // A pipe can be read only once, and heavy work starts again on a worker. So its bytes are kept.
  const bytes = await (path === undefined ? readStandardInput() : readInput(path, input));
  source.content = bytes;
  return bytes;
}

function toPath(url: URL): string {
  try {
    return fileURLToPath(url);
  } catch {
    const remedy = "Give a path or a local file: URL. Pass what you download to parsePattern.";
    throw new LifeError("usage", `${url.href} is not a file on this machine`, remedy);
  }
}
