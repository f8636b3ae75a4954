import { byteSize, counted } from "../core/text.js";
import type { Job, Summary } from "../job.js";

const VERBS = { written: "wrote", unchanged: "unchanged", stale: "stale", failed: "failed" };

export function summaryLine({ source }: Job, summary: Summary, elapsed?: string): string {
  const { status, output, frames, width, height, bytes } = summary;
  const facts = [
    counted(frames ?? 0, "frame"),
    width !== null && `${width}x${height} px`,
    byteSize(bytes ?? 0),
    elapsed,
  ];
  const origin = source.kind === "bundled" ? ` (from the bundled ${source.input})` : "";
  const path = output === "-" ? "standard output" : output;
  return `${VERBS[status]} ${path}: ${facts.filter(Boolean).join(", ")}${origin}`;
}

export function staleLine({ output }: Summary): string {
  return `life: ${output}: missing or stale; run again without --check to update it`;
}
