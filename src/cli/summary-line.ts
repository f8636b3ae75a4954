import { formatBytes, formatCount } from "../core/text.js";
import { OUTPUTS } from "../encode/outputs.js";
import type { Job, Summary } from "../jobs/job.js";

const VERBS = { written: "wrote", unchanged: "unchanged", stale: "stale", failed: "failed" };

export function summaryLine({ source }: Job, summary: Summary, elapsed?: string): string {
  const { status, output, frames, width, height, bytes } = summary;
  const facts = [
    formatCount(frames ?? 0, "frame"),
    width !== null && `${width}x${height} px`,
    formatBytes(bytes ?? 0),
    elapsed,
  ];
  const origin = source.kind === "bundled" ? ` (from the bundled ${source.input})` : "";
  const path = output === "-" ? "standard output" : output;
  return `${VERBS[status]} ${path}: ${facts.filter(Boolean).join(", ")}${origin}`;
}

export function choiceLine(input: string, choice: string): string {
  return `${input === "-" ? "standard input" : input}: ${choice}`;
}

export function staleLine({ output }: Summary): string {
  return `life: ${output}: missing or stale; run again without --check to update it`;
}

const MAX_NAMED = 10;

/** Only a few are named. Pictures come last, because they are mostly earlier outputs. */
export function leftOutLine(paths: string[]): string {
  const pictures = Object.values(OUTPUTS).filter(({ takes }) => takes === "film");
  const rank = (path: string) =>
    Number(pictures.some(({ extension }) => path.toLowerCase().endsWith(extension)));
  const named = paths
    .toSorted()
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_NAMED);
  const more = paths.length > named.length ? ` and ${paths.length - named.length} more` : "";
  return `left out, as hidden or not patterns: ${named.join(", ")}${more}`;
}
