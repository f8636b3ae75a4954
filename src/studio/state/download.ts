// Makes the film's file, on a worker of its own. It is also tried whenever the user pauses, since
// only that tells its size, some of its warnings, and whether --auto's first choice fits.
import { computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Options } from "../../app/options/options.js";
import { baseNameOf } from "../../app/source.js";
import type { Progress } from "../../core/scheduler.js";
import { OUTPUTS } from "../../encode/outputs.js";
import { filmPathOf } from "../project/command.js";
import type { FilmRequest } from "../worker/index.js";
import { refusal } from "./editor.js";
import { WorkerClient, type Failure, isAbort, toFailure } from "./worker-client.js";
import { project } from "./history.js";
import { correctDraft, failure, filmRequest, picture, projectFilm } from "./preview.js";

const TRIAL_DELAY_MS = 800;
/** A file that takes longer than this is made only if the user asks for it, or --auto needs it. */
const TRIAL_LIMIT_MS = 4000;
/** A browser has started to save a file long before this. */
const URL_LIFETIME_MS = 60_000;

interface Outcome {
  file?: Blob;
  options?: Options;
  warnings?: string[];
  failure?: Failure;
}

const client = new WorkerClient();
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

/** A corrected draft is a new film for the same request, which must not start a new trial. */
const openRequest = computed(() => projectFilm.value?.request);
const isTooHeavy = computed(() => failure.value !== undefined && !failure.value.remedy);

export function startTrials(): void {
  effect(() => {
    const request = openRequest.value;
    if (!request || isVideo.value || downloading.value || isTooHeavy.value) return;
    let timer = setTimeout(() => {
      void make(request);
      if (!request.options.auto) timer = setTimeout(stopTrial, TRIAL_LIMIT_MS);
    }, TRIAL_DELAY_MS);
    return () => {
      clearTimeout(timer);
      stopTrial();
    };
  });
}

function stopTrial(): void {
  if (!downloading.peek()) stopUnfinished();
}

export async function download(): Promise<void> {
  const wanted = (downloading.value = { name: baseNameOf(filmPathOf(project.value)) });
  const request = filmRequest.value!;
  const made = await make(request);
  if (downloading.value !== wanted) return;
  downloading.value = undefined;
  if (made?.file) saveFile(wanted.name, made.file);
  // The present film's failure is on show already.
  else if (request !== filmRequest.value) refusal.value = made?.failure;
}

export function cancelDownload(): void {
  downloading.value = undefined;
  stopUnfinished();
}

/** Saves the picture that is on show, from whatever view. */
export async function saveFrame(): Promise<void> {
  if (!picture.value) return;
  const { bitmap, tick } = picture.value;
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")!.drawImage(bitmap, 0, 0);
  const name = baseNameOf(filmPathOf(project.value)).replace(/\.\w+$/, `-${tick}.png`);
  saveFile(name, await canvas.convertToBlob());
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
  await client.untilIdle();
  if (attempt?.request !== request) return undefined;
  const result: Outcome | undefined = await client
    .call((worker) => worker.render(request, onProgress))
    .catch((error: unknown) => (isAbort(error) ? undefined : { failure: toFailure(error) }));
  if (result) lastOutcome.value = { ...result, request };
  if (result?.options && request.options.auto) correctDraft(request, result.options);
  return result;
}

function stopUnfinished(): void {
  if (attempt?.request !== lastOutcome.peek()?.request) attempt = undefined;
  client.stop();
}
