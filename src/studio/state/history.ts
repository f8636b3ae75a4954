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
/** The choice of a first pattern is not a place to go back to. */
export const canUndo = computed(
  () => history.value.projects[history.value.at - 1]?.pattern !== undefined,
);
export const canRedo = computed(() => history.value.at < history.value.projects.length - 1);
/** Something about the last change that the user may not expect, with the wording of its undo. */
export const lastRemark = signal<{ text: string; undoLabel: string } | undefined>();
export const cannotStore = signal(false);

/**
 * A reload goes on where it was. A new tab shows the film that the page was made with, as its
 * command promised, and has any earlier work just before that in its history.
 */
export async function loadHistory(): Promise<void> {
  const stored = await withStorage(async () => ({
    work: await get<History>(STORAGE_KEY),
    isThisTabs: sessionStorage.getItem(STORAGE_KEY) !== null,
  }));
  const { work, isThisTabs } = stored ?? {};
  if (work && isThisTabs) {
    history.value = work;
    return;
  }
  const first = await readFirstProject();
  const earlier = work?.projects.slice(0, work.at + 1) ?? [];
  const isUnchanged = dequal(earlier.at(-1), first);
  const projects = isUnchanged ? earlier : [...earlier, first];
  history.value = { projects, at: projects.length - 1 };
  if (!isUnchanged && canUndo.value) remark("You worked on this page before.", "Go on from there");
}

/** `what` names the thing that changed, if its changes may be joined. */
export function change(next: Project, what?: string): void {
  const { projects, at } = history.value;
  if (dequal(next, project.value)) return;
  const joins = what !== undefined && lastChange?.what === what;
  const earlier = projects.slice(0, joins && Date.now() - lastChange!.time < JOIN_MS ? at : at + 1);
  const kept = [...earlier, next].slice(-MAX_PROJECTS);
  store({ projects: kept, at: kept.length - 1 });
  lastChange = { what, time: Date.now() };
}

/** It stays until the next change. */
export function remark(text: string, undoLabel = "Undo"): void {
  lastRemark.value = { text, undoLabel };
}

export function undo(): void {
  if (canUndo.value) store({ ...history.value, at: history.value.at - 1 });
}

export function redo(): void {
  if (canRedo.value) store({ ...history.value, at: history.value.at + 1 });
}

function store(next: History): void {
  history.value = next;
  lastRemark.value = lastChange = undefined;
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
