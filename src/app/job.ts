import { explain, LifeError, located } from "../core/errors.js";
import type { Watch } from "../core/pacer.js";
import type { Pattern } from "../formats/reader/reader.js";
import { Inputs, pathsTouchedBy } from "../io/overwrite.js";
import { save } from "../io/save.js";
import { loadSource, placeOf, type Source } from "./source.js";
import type { Target } from "./target.js";
import type { Settings } from "./options/settings.js";
import { startRendering } from "./pipeline.js";
import type { Context } from "../plan/planner.js";

/** One output to make. It is plain data, so a worker can take it. */
export interface Job {
  source: Source;
  /** The source's pattern, if it has been loaded already. */
  pattern?: Pattern;
  target: Target;
  settings: Settings;
}

/** What `--json` prints. What is not known, or does not apply, is null. */
export interface Summary {
  input: string;
  output: string;
  status: "written" | "unchanged" | "stale" | "failed";
  frames: number | null;
  /** In pixels. */
  width: number | null;
  height: number | null;
  bytes: number | null;
  warnings: string[];
  error: string | null;
}

export interface Hooks extends Watch {
  onWarning?: (message: string) => void;
}

/** Loads the pattern unless it is given, and passes on its warnings. */
export async function patternOf(
  { source, pattern, settings }: Omit<Job, "target">,
  { pacer, warn }: Context,
): Promise<Pattern> {
  const loaded = pattern ?? (await loadSource(source, settings, pacer));
  for (const warning of loaded.warnings) warn(warning);
  return loaded;
}

/** A failure that the user can mend is returned with its summary. Only bugs and aborts are thrown. */
export async function runJob(
  job: Job,
  { pacer, warn: passOn }: Context,
): Promise<{ summary: Summary; error?: LifeError }> {
  const { source, target, settings } = job;
  const warnings: string[] = [];
  const warn = (message: string) => {
    warnings.push(message);
    passOn(message);
  };
  try {
    // Standard input may be a file that the shell opened.
    new Inputs().add(source.kind === "stdin" ? 0 : source.path).protectFrom(pathsTouchedBy(target));
    const pattern = await patternOf(job, { pacer, warn });
    const rendering = await startRendering(pattern, target.format, settings, { pacer, warn });
    const status = await save(target, rendering, settings, pacer);
    const { frames, size, bytes } = rendering;
    const pixels = { width: size?.width ?? null, height: size?.height ?? null };
    const names = { input: source.input, output: target.path };
    return { summary: { ...names, status, frames, ...pixels, bytes, warnings, error: null } };
  } catch (thrown) {
    const error = located(thrown, placeOf(source));
    if (!(error instanceof LifeError)) throw error;
    return { summary: failedSummary(job, error, warnings), error };
  }
}

export function failedSummary(
  { source, target }: Job,
  error: LifeError,
  warnings: string[] = [],
): Summary {
  const unknown = { frames: null, width: null, height: null, bytes: null };
  const names = { input: source.input, output: target.path };
  return { ...names, status: "failed", ...unknown, warnings, error: explain(error) };
}
