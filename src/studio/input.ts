// What the whole page listens for: keyboard shortcuts, pasted text and dropped files.
import { TOOLS } from "./stage/toolbar.js";
import { bringFiles, bringText } from "./state/bringing.js";
import { nudgeView, zoomView } from "./state/camera.js";
import { addCaption, chooseTool, keepShot, remove } from "./state/directing.js";
import { chooser, freeView, refusal, select, selection, tool } from "./state/editor.js";
import { project, redo, undo } from "./state/history.js";
import { seek, step, togglePlaying } from "./state/playback.js";

const ZOOM_STEP = 1.5;
/** This is a share of the picture's width. */
const PAN_STEP = 0.1;
const PAGE_FRAMES = 10;

const KEYS: Record<string, () => unknown> = {
  " ": togglePlaying,
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  PageUp: () => step(-PAGE_FRAMES),
  PageDown: () => step(PAGE_FRAMES),
  Home: () => seek(0),
  End: () => seek(Infinity),
  "Shift+ArrowLeft": () => nudgeView({ x: -PAN_STEP, y: 0 }),
  "Shift+ArrowRight": () => nudgeView({ x: PAN_STEP, y: 0 }),
  "Shift+ArrowUp": () => nudgeView({ x: 0, y: -PAN_STEP }),
  "Shift+ArrowDown": () => nudgeView({ x: 0, y: PAN_STEP }),
  "+": () => zoomView(ZOOM_STEP),
  "=": () => zoomView(ZOOM_STEP),
  "-": () => zoomView(1 / ZOOM_STEP),
  k: keepShot,
  n: addCaption,
  Delete: removeSelection,
  Backspace: removeSelection,
  Escape: stepBack,
  ...Object.fromEntries(TOOLS.map(({ name, key }) => [key.toLowerCase(), () => chooseTool(name)])),
};

export function listenToPage(): void {
  addEventListener("keydown", (event) => {
    const action = findAction(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  // After a button has been clicked, Space is still expected to play the film.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element)
      target.closest<HTMLElement>("button:not(.shot, .note-bar), summary, [role=switch]")?.blur();
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const { files = [] } = clipboardData ?? {};
    const text = clipboardData?.getData("text/plain");
    if (files.length > 0) void bringFiles([...files]);
    else if (text && !takesText(target)) void bringText(text);
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("is-dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("is-dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("is-dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void bringFiles([...event.dataTransfer.files]);
  });
}

function findAction(event: KeyboardEvent): (() => unknown) | undefined {
  const { key, shiftKey, target } = event;
  const isChoosing = chooser.value || project.value.pattern === undefined;
  if (event.defaultPrevented || event.altKey || isChoosing || takesText(target)) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() === "z") return shiftKey ? redo : undo;
    return key === "y" ? redo : undefined;
  }
  // These controls have their own use for the key.
  const own = key === " " ? "button, summary, input, select" : "select, [type=radio]";
  if (target instanceof Element && target.matches(own)) return undefined;
  if (key.length === 1) return KEYS[key.toLowerCase()];
  return KEYS[shiftKey ? `Shift+${key}` : key];
}

function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, [type=text]");
}

function removeSelection(): void {
  if (!selection.value) return;
  void remove(selection.value);
  // What had the keyboard may be about to go.
  document.querySelector<HTMLElement>(".playhead")?.focus({ preventScroll: true });
}

/** Each press of Escape leaves one thing. */
function stepBack(): void {
  if (refusal.value) refusal.value = undefined;
  else if (tool.value !== "move") chooseTool("move");
  else if (freeView.value) freeView.value = undefined;
  else select(undefined);
}
