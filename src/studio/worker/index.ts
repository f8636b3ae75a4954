// The studio's worker. Patterns are read, run and drawn only here, by the library for a browser.
// The page calls these functions through comlink, and starts a worker for each kind of work.
import { expose, transfer } from "comlink";
import {
  type Film,
  type FilmHooks,
  type FilmInfo,
  LifeError,
  type Options,
  type Pattern,
  type Progress,
  type View,
  withFiles,
} from "../../browser/index.js";
import { formatError } from "../../core/errors.js";

export interface FilmRequest {
  pattern: string;
  options: Options;
  /** A file's `id` changes whenever its content does. */
  files: ReadonlyMap<string, { id: string; blob: Blob }>;
}

/** A picture of more pixels than this would take a tab's memory, a few copies at a time. */
const MAX_PIXELS = 4096 * 4096;

let work = new AbortController();
let search = new AbortController();
let warnings = new Set<string>();
let film: Film | undefined;
let cachedFiles = new Map<string, Uint8Array>();
let cachedPattern: { key: string; pattern: Pattern } | undefined;

const functions = {
  /** Reads the pattern alone, and gives the name of its format. */
  async read(request: FilmRequest): Promise<string> {
    const life = await loadLibrary(request);
    return (await life.loadPattern(request.pattern, request.options)).format;
  },

  /** Under --auto this is a draft, which `render` may correct. */
  async open(request: FilmRequest, onProgress: (progress: Progress) => void): Promise<FilmInfo> {
    film = await openFilm(request, { onProgress, isDraft: true });
    const { render: _a, frameAt: _b, stateAt: _c, objectAt: _d, ...info } = film;
    if (info.width * info.height > MAX_PIXELS)
      throw new RangeError(`The picture would be ${info.width}x${info.height} px.`);
    return info;
  },

  /** Draws a frame of the film that was opened last. */
  async draw(index: number, view: View | undefined) {
    const { rgba, ...frame } = await film!.frameAt(index, view);
    const bitmap = await createImageBitmap(new ImageData(rgba, film!.width));
    return transfer({ frame, bitmap, warnings: [...warnings] }, [bitmap]);
  },

  stateAt(index: number, cell: [number, number]) {
    search = new AbortController();
    return film!.stateAt(index, cell, search);
  },

  objectAt(index: number, cell: [number, number], reach: number) {
    search = new AbortController();
    return film!.objectAt(index, cell, { reach, signal: search.signal });
  },

  /** Gives the file, and the options that it was made with. */
  async render(request: FilmRequest, onProgress?: (progress: Progress) => void) {
    const { render, options } = await openFilm(request, { onProgress });
    const file = new Blob([(await render()) as Uint8Array<ArrayBuffer>]);
    return { file, options, warnings: [...warnings] };
  },

  stopSearch: async () => search.abort(),

  async stop() {
    work.abort();
    search.abort();
  },
};

export type WorkerFunctions = typeof functions;

async function openFilm(request: FilmRequest, hooks: FilmHooks): Promise<Film> {
  const { signal } = (work = new AbortController());
  const own = (warnings = new Set());
  const { life, pattern } = await prepare(request);
  const onWarning = (warning: string) => own.add(warning);
  return life.openFilm(pattern, request.options, { ...hooks, signal, onWarning });
}

async function loadLibrary({ files }: FilmRequest) {
  const byId = new Map<string, Uint8Array>();
  for (const { id, blob } of files.values())
    byId.set(id, cachedFiles.get(id) ?? new Uint8Array(await blob.arrayBuffer()));
  cachedFiles = byId;
  return withFiles(new Map([...files].map(([path, { id }]) => [path, byId.get(id)!])));
}

/** A large file is slow to read, so it is read again only if a change could make it differ. */
async function prepare(request: FilmRequest) {
  const { pattern: name, options, files } = request;
  const life = await loadLibrary(request);
  if (!files.has(name)) return { life, pattern: name };
  const { inputFormat, liveMark, inputWidth, rule, shade } = options;
  const ids = [...files.values()].map(({ id }) => id);
  const key = JSON.stringify([
    name,
    ids,
    inputFormat,
    liveMark,
    inputWidth,
    rule,
    shade === "marks",
  ]);
  if (cachedPattern?.key !== key)
    cachedPattern = { key, pattern: await life.loadPattern(name, options) };
  return { life, pattern: cachedPattern.pattern };
}

/** An error reaches the page as only a name and a message, so the remedy joins the message. */
function withRemedies<Given extends unknown[]>(call: (...given: Given) => Promise<unknown>) {
  return (...given: Given) =>
    call(...given).catch((error: unknown) => {
      if (!(error instanceof LifeError)) throw error;
      throw Object.assign(new Error(formatError(error)), { name: error.name });
    });
}

const entries: [string, (...given: never[]) => Promise<unknown>][] = Object.entries(functions);
expose(Object.fromEntries(entries.map(([name, call]) => [name, withRemedies(call)])));
