// The project, with undo and redo. All of it is kept in the browser's storage, for the next visit.
import { computed, signal } from "@preact/signals";
import { dequal } from "dequal";
import { get, set } from "idb-keyval";
import type { Project } from "../project/project.js";
import { PAGE_DIGEST, readFirstProject } from "./page-data.js";

interface History {
  projects: Project[];
  /** The index of the present one. Those after it can be redone. */
  at: number;
}

const MAX_PROJECTS = 200;
/** Changes to one thing that come this close together, as in typing, are undone together. */
const JOIN_MS = 1500;
const STORAGE_KEY = `life studio ${PAGE_DIGEST}`;

const history = signal<History>({ projects: [], at: 0 });
let lastChange: { what: string | undefined; time: number } | undefined;

export const project = computed(() => history.value.projects[history.value.at]!);
export const canUndo = computed(() => history.value.at > 0);
export const canRedo = computed(() => history.value.at < history.value.projects.length - 1);
/** The work of an earlier visit, which the user may take up again. */
export const earlierWork = signal<History | undefined>();
export const cannotStore = signal(false);

/**
 * A reload goes on where it was. A new tab starts from the film that the page was made with, as its
 * command promised, and only offers the earlier work.
 */
export async function loadHistory(): Promise<void> {
  const stored = await withStorage(async () => ({
    work: await get<History>(STORAGE_KEY),
    isThisTabs: sessionStorage.getItem(STORAGE_KEY) !== null,
  }));
  if (stored?.work && stored.isThisTabs) {
    history.value = stored.work;
    return;
  }
  history.value = { projects: [await readFirstProject()], at: 0 };
  if (stored?.work?.at) earlierWork.value = stored.work;
}

/** `what` names the thing that changed, if its changes may be joined. */
export function change(next: Project, what?: string): void {
  const { projects, at } = history.value;
  const { files, ...rest } = next;
  if (files === project.value.files && dequal({ ...rest, files }, project.value)) return;
  const joins = what !== undefined && lastChange?.what === what;
  const earlier = projects.slice(0, joins && Date.now() - lastChange!.time < JOIN_MS ? at : at + 1);
  const kept = [...earlier, next].slice(-MAX_PROJECTS);
  store({ projects: kept, at: kept.length - 1 });
  lastChange = { what, time: Date.now() };
}

export function undo(): void {
  if (canUndo.value) store({ ...history.value, at: history.value.at - 1 });
}

export function redo(): void {
  if (canRedo.value) store({ ...history.value, at: history.value.at + 1 });
}

export function restoreEarlierWork(): void {
  store(earlierWork.value!);
}

function store(next: History): void {
  history.value = next;
  earlierWork.value = lastChange = undefined;
  void withStorage(() => {
    sessionStorage.setItem(STORAGE_KEY, "");
    return set(STORAGE_KEY, next);
  });
}

/** A browser may refuse a page any storage. The studio then works on, and says so. */
async function withStorage<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    cannotStore.value = true;
    return undefined;
  }
}
