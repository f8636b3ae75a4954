// Makes the film's file, on a worker of its own. Some warnings and errors come only from making all
// of it, so it is also tried whenever the user pauses. That tells its size too.
import { computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import { baseNameOf } from "../../app/source.js";
import type { Progress } from "../../core/scheduler.js";
import { OUTPUTS } from "../../encode/outputs.js";
import { filmPathOf } from "../project/command.js";
import type { FilmRequest } from "../worker/index.js";
import { refusal } from "./editor.js";
import { Engine, type Failure, isAbort, toFailure } from "./engine.js";
import { project } from "./history.js";
import { film, filmRequest } from "./preview.js";

const TRIAL_DELAY_MS = 800;
/** A file that takes longer than this is made only if the user asks for it. */
const TRIAL_LIMIT_MS = 4000;
/** A browser has started to save a file long before this. */
const URL_LIFETIME_MS = 60_000;

interface Outcome {
  file?: Blob;
  warnings?: string[];
  failure?: Failure;
}

const engine = new Engine();
/** The last attempt, unless it was stopped. Its outcome is undefined if it is stopped later. */
let attempt: { request: FilmRequest; outcome: Promise<Outcome | undefined> } | undefined;
const lastOutcome = signal<(Outcome & { request: FilmRequest }) | undefined>();

/** What came of making the present film's file, if that has been done. */
export const outcome = computed(() =>
  lastOutcome.value?.request === filmRequest.value ? lastOutcome.value : undefined,
);
export const progress = signal<Progress | undefined>();
/** The name of the file that the user is waiting for. */
export const downloading = signal<{ name: string } | undefined>();
export const isVideo = computed(() => OUTPUTS[project.value.settings.format ?? "gif"].isVideo);

export function startTrials(): void {
  effect(() => {
    const request = filmRequest.value;
    if (!request || film.value?.request !== request || isVideo.value) return;
    const unlessDownloading = (action: () => unknown) => () => !downloading.peek() && action();
    const timers = [
      setTimeout(
        unlessDownloading(() => make(request)),
        TRIAL_DELAY_MS,
      ),
      setTimeout(unlessDownloading(stopUnfinished), TRIAL_DELAY_MS + TRIAL_LIMIT_MS),
    ];
    return () => {
      for (const timer of timers) clearTimeout(timer);
      unlessDownloading(stopUnfinished)();
    };
  });
}

export async function download(): Promise<void> {
  const wanted = (downloading.value = { name: baseNameOf(filmPathOf(project.value)) });
  const request = filmRequest.value!;
  const { file, failure } = (await make(request)) ?? {};
  if (downloading.value !== wanted) return;
  downloading.value = undefined;
  if (file) saveFile(wanted.name, file);
  // The present film's failure is on show already.
  else if (request !== filmRequest.value) refusal.value = failure;
}

export function cancelDownload(): void {
  downloading.value = undefined;
  stopUnfinished();
}

export function saveFile(name: string, content: Blob): void {
  // With no type, a browser may guess one and add its extension to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}

function make(request: FilmRequest): Promise<Outcome | undefined> {
  if (attempt?.request !== request) {
    stopUnfinished();
    progress.value = undefined;
    attempt = { request, outcome: render(request) };
  }
  return attempt.outcome;
}

async function render(request: FilmRequest): Promise<Outcome | undefined> {
  const onProgress = proxy((next: Progress) => void (progress.value = next));
  await engine.untilIdle();
  if (attempt?.request !== request) return undefined;
  const result: Outcome | undefined = await engine
    .call((worker) => worker.render(request, onProgress))
    .catch((error: unknown) => (isAbort(error) ? undefined : { failure: toFailure(error) }));
  if (result) lastOutcome.value = { ...result, request };
  return result;
}

function stopUnfinished(): void {
  if (attempt?.request !== lastOutcome.peek()?.request) attempt = undefined;
  engine.stop();
}
