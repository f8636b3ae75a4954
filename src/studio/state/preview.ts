// Keeps the picture up to date. The worker does one thing at a time, and whenever it is free it
// takes the most pressing: to open the film, to draw the frame, or to find what is under the
// pointer. So a change that comes while it is busy replaces any that were waiting.
import { batch, computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import { dequal } from "dequal";
import type { Options } from "../../app/options/options.js";
import type { FilmInfo, FoundObject, Frame, View } from "../../app/viewer/types.js";
import type { Progress } from "../../core/scheduler.js";
import { toRequest, toUncropped } from "../project/project.js";
import { frameAtTick } from "../project/time.js";
import type { FilmRequest } from "../worker/index.js";
import { freeView, isPlaying, playhead, pointedAt, tool } from "./editor.js";
import { WorkerClient, type Failure, isAbort, toFailure } from "./worker-client.js";
import { project } from "./history.js";

export interface OpenFilm extends FilmInfo {
  request: FilmRequest;
}

export interface Picture extends Omit<Frame, "rgba"> {
  film: OpenFilm;
  index: number;
  /** The view that it was drawn from, if that is not the camera's. */
  freeView: View | undefined;
  bitmap: ImageBitmap;
  warnings: string[];
}

/** A search can keep the next picture waiting, so it begins only after this long a rest. */
const REST_MS = 80;

const client = new WorkerClient();
const isCropping = computed(() => tool.value === "crop");

export const filmRequest = computed(() => toRequest(project.value));
const request = computed(() =>
  isCropping.value ? toRequest(toUncropped(project.value)) : filmRequest.value,
);

/** The last film that could be opened, and the last picture that could be drawn. */
export const film = signal<OpenFilm | undefined>();
export const picture = signal<Picture | undefined>();
/** Why those are not what the project asks for. */
export const failure = signal<Failure | undefined>();
/** The film that the project asks for, once it has been opened. */
export const projectFilm = computed(() =>
  film.value?.request === filmRequest.value ? film.value : undefined,
);
/** It is present while the user waits for a picture. */
export const waiting = signal<{ since: number; progress?: Progress } | undefined>();
/** What is at the cell under the pointer, as far as that is known yet. */
export const found = signal<{ state: number; object?: FoundObject | null } | undefined>();

/** The last request that was tried. */
let tried: FilmRequest | undefined;
/** What --auto chose for a request in the end, if that is not what its draft had. */
let corrected: { request: FilmRequest; options: Options } | undefined;
let working: Promise<void> | undefined;
let isSearching = false;
/** It is running until nothing has changed for `REST_MS`. */
let restTimer: ReturnType<typeof setTimeout> | undefined;

export function startPreview(): void {
  request.subscribe(() => client.stop());
  for (const input of [request, playhead, freeView, pointedAt, isPlaying]) {
    input.subscribe(() => {
      found.value = undefined;
      if (isSearching) void client.call((worker) => worker.stopSearch());
      working ??= work();
      clearTimeout(restTimer);
      restTimer = setTimeout(() => {
        restTimer = undefined;
        working ??= work();
      }, REST_MS);
    });
  }
}

/** Waits until the picture is the one that is asked for, or is known to be impossible. */
export async function untilDrawn(): Promise<void> {
  while (waiting.value ?? chooseDrawingTask()) await new Promise(requestAnimationFrame);
}

/** Shows the film of the options that a request's file was made with, if they are not on show. */
export function correctDraft(asked: FilmRequest, options: Options): void {
  if (asked !== request.value || dequal(options, film.value?.options)) return;
  corrected = { request: asked, options };
  reopen();
}

export function reopen(): void {
  tried = undefined;
  client.stop();
  working ??= work();
}

export function giveUp(): void {
  failure.value = { problem: "It was stopped before it was ready." };
  waiting.value = undefined;
  client.stop();
}

async function work(): Promise<void> {
  // The changes that one gesture makes are all in by the next microtask.
  await Promise.resolve();
  for (let task = chooseTask(); task; task = chooseTask()) {
    try {
      await task();
    } catch (error) {
      if (!isAbort(error) && tried === request.value) failure.value = toFailure(error);
    }
  }
  waiting.value = working = undefined;
}

function chooseTask(): (() => Promise<void>) | undefined {
  const drawing = chooseDrawingTask();
  waiting.value = drawing && (waiting.value ?? { since: performance.now() });
  if (drawing) return drawing;
  const isKnown = found.value?.object !== undefined;
  const isStill = restTimer === undefined && !isPlaying.value;
  return pointedAt.value && !isKnown && isStill && isOpen() ? search : undefined;
}

function chooseDrawingTask(): (() => Promise<void>) | undefined {
  if (request.value !== tried) return open;
  const { index, freeView: view, film: drawn } = picture.value ?? {};
  const isDrawn = drawn === film.value && index === playhead.value.frame && view === freeView.value;
  return isOpen() && !isDrawn ? draw : undefined;
}

function isOpen(): boolean {
  return tried !== undefined && film.value?.request === tried && !failure.value;
}

async function open(): Promise<void> {
  const asked = (tried = request.value);
  batch(() => {
    failure.value = undefined;
    waiting.value = { since: performance.now() };
    if (!asked) film.value = picture.value = undefined;
  });
  if (!asked) return;
  const onProgress = proxy((progress: Progress) => {
    if (waiting.value) waiting.value = { ...waiting.value, progress };
  });
  const { options } = corrected?.request === asked ? corrected : asked;
  const info = await client.call((worker) => worker.open({ ...asked, options }, onProgress));
  if (asked !== request.value) return;
  // The options alone do not say what was found.
  if (options !== asked.options) info.choice = film.value?.choice;
  const { frame, tick } = playhead.value;
  batch(() => {
    film.value = { ...info, request: asked };
    playhead.value = { frame: info.ticks[frame] === tick ? frame : frameAtTick(info, tick), tick };
  });
}

async function draw(): Promise<void> {
  const [from, index, view] = [film.value!, playhead.value.frame, freeView.value];
  const { frame, ...rest } = await client.call((worker) => worker.draw(index, view));
  const old = picture.value;
  batch(() => {
    picture.value = { ...frame, ...rest, film: from, index, freeView: view };
    waiting.value = undefined;
  });
  old?.bitmap.close();
}

/** A cell's state is quick to find, so it is shown before its object is looked for. */
async function search(): Promise<void> {
  const [pointed, { frame }, known] = [pointedAt.value!, playhead.value, found.value];
  const cell: [number, number] = [pointed.cell.r, pointed.cell.c];
  isSearching = true;
  const result = await client
    .call(async (worker) =>
      known
        ? { ...known, object: await worker.objectAt(frame, cell, pointed.reach) }
        : { state: await worker.stateAt(frame, cell) },
    )
    .finally(() => (isSearching = false));
  const isCurrent = pointed === pointedAt.value && frame === playhead.value.frame;
  if (isCurrent && tried === request.value) found.value = result;
}
