import { explain, type LifeError, located } from "./core/errors.js";
import { Pacer, type Watch } from "./core/pacer.js";
import type { Pattern } from "./formats/pattern.js";
import { refuseToOverwrite, save } from "./io/save.js";
import { loadSource, placeOf, type Source } from "./io/source.js";
import type { Target } from "./io/target.js";
import type { Settings } from "./options/settings.js";
import { startRendering } from "./pipeline.js";
import type { Context } from "./plan/planner.js";

/** One output to make. It is plain data, so a worker can take it. */
export interface Job {
  source: Source;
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

/** Also collects the warnings, starting with the pattern's own. */
export function contextFor(pattern: Pattern, hooks: Hooks): Context & { warnings: string[] } {
  const warnings: string[] = [];
  const warn = (message: string) => {
    warnings.push(message);
    hooks.onWarning?.(message);
  };
  pattern.warnings.forEach(warn);
  return { pacer: new Pacer(hooks), warn, warnings };
}

export async function runJob(
  { source, target, settings }: Job,
  hooks: Hooks = {},
): Promise<Summary> {
  refuseToOverwrite(source.path, target);
  const pattern = await loadSource(source, settings);
  try {
    return { ...(await writePattern(pattern, target, settings, hooks)), input: source.input };
  } catch (error) {
    throw located(error, placeOf(source));
  }
}

export async function writePattern(
  pattern: Pattern,
  target: Target,
  settings: Settings,
  hooks: Hooks,
): Promise<Summary> {
  const context = contextFor(pattern, hooks);
  const rendering = await startRendering(pattern, target.format, settings, context);
  const status = await save(target, rendering, settings);
  const { frames, size, bytes } = rendering;
  const [width, height] = [size?.width ?? null, size?.height ?? null];
  const { warnings } = context;
  return {
    input: pattern.name,
    output: target.path,
    status,
    frames,
    width,
    height,
    bytes,
    warnings,
    error: null,
  };
}

export function failedSummary(
  input: string,
  output: string,
  error: LifeError,
  warnings: string[] = [],
): Summary {
  const unknown = { frames: null, width: null, height: null, bytes: null };
  return { input, output, status: "failed", ...unknown, warnings, error: explain(error) };
}
