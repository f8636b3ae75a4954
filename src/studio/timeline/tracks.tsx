// The shots and the notes, where they lie in time. They are dragged, or moved by the arrow keys.
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { FilmInfo } from "../../app/viewer/types.js";
import { clamp } from "../../core/arithmetic.js";
import type { Grip } from "../project/notes.js";
import { lastFrameOf } from "../project/time.js";
import { goTo, moveShot, retimeNote } from "../state/directing.js";
import { isSelected, type Item, select } from "../state/editor.js";
import { settings } from "../state/edits.js";
import { seek } from "../state/playback.js";
import { startDrag, takeArrowKey } from "../widgets/drag.js";
import { Icon } from "../widgets/icon.js";
import { describeItem, MAX_ITEMS_SHOWN } from "../widgets/items.js";
import { frameAtX, placeOf } from "./scale.js";

type Frames = [first: number, last: number];

export function ShotTrack({ shown }: { shown: FilmInfo }) {
  const frames = shown.shotFrames.slice(
    0,
    Math.min(settings.value.shots?.length ?? 0, MAX_ITEMS_SHOWN),
  );
  return (
    <div class="track">
      {frames.length === 0 && <span class="empty">Frame a view, and keep it as a shot</span>}
      {frames.map((frame, index) => (
        <Shot shown={shown} index={index} frame={frame} />
      ))}
    </div>
  );
}

function Shot({ shown, index, frame }: { shown: FilmInfo; index: number; frame: number }) {
  const item: Item = { list: "shots", index };
  // It stays where it was dropped until the film has been made again.
  const dragged = useSignal<{ from: FilmInfo; frame: number } | undefined>();
  function onPointerDown(event: PointerEvent): void {
    startDrag(event, {
      onMove({ x }) {
        dragged.value = { from: shown, frame: frameAtX(shown, x) };
        seek(dragged.value.frame);
      },
      async onEnd(at) {
        if (at) await moveShot(index, () => frameAtX(shown, at.x));
        else goTo(item);
        dragged.value = undefined;
      },
    });
  }
  function onKeyDown(event: KeyboardEvent): void {
    const { x } = takeArrowKey(event) ?? {};
    if (x) void moveShot(index, (old) => old + x);
    else if (event.key === "Enter") goTo(item);
  }
  return (
    <button
      class="shot"
      style={{ left: placeOf(shown, dragged.value?.from === shown ? dragged.value.frame : frame) }}
      aria-label={`Shot ${index + 1} on the timeline`}
      aria-pressed={isSelected(item)}
      onFocus={() => select(item)}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
    >
      {index + 1}
    </button>
  );
}

export function NoteTrack({ shown }: { shown: FilmInfo }) {
  const all = shown.noteFrames.slice(
    0,
    Math.min(settings.value.notes?.length ?? 0, MAX_ITEMS_SHOWN),
  );
  // Each note takes the first lane in which it meets no other.
  const lanes: { index: number; frames: Frames }[][] = [[]];
  for (const [index, frames] of all.entries()) {
    if (!frames) continue;
    const isClear = (other: { frames: Frames }) =>
      other.frames[1] < frames[0] || other.frames[0] > frames[1];
    const lane = lanes.find((each) => each.every(isClear));
    if (lane) lane.push({ index, frames });
    else lanes.push([{ index, frames }]);
  }
  return (
    <div class="note-tracks">
      <div class="track" style={{ "--lanes": lanes.length }}>
        {all.length === 0 && (
          <span class="empty">Add labels, arrows and captions with the tools</span>
        )}
        {lanes.flatMap((lane, at) =>
          lane.map((note) => <NoteBar key={note.index} shown={shown} lane={at} {...note} />),
        )}
      </div>
    </div>
  );
}

interface NoteBarProps {
  shown: FilmInfo;
  index: number;
  frames: Frames;
  lane: number;
}

function NoteBar({ shown, index, frames, lane }: NoteBarProps) {
  const item: Item = { list: "notes", index };
  const { icon, name } = describeItem(item, settings.value);
  const dragged = useSignal<Frames | undefined>();
  const [first, last] = dragged.value ?? frames;
  const element = useRef<HTMLButtonElement>(null);
  // The track scrolls, and the selected note may be in a lane that is out of sight.
  useEffect(() => {
    if (isSelected(item)) element.current!.scrollIntoView({ block: "nearest" });
  }, [isSelected(item), lane]);

  const startDragBy = (grip: Grip) => (event: PointerEvent) => {
    const start = grip === "both" ? frameAtX(shown, event.clientX) : frames[grip];
    const framesAt = (x: number) => moveFrames(frames, grip, frameAtX(shown, x) - start, shown);
    startDrag(event, {
      onMove: ({ x }) => (dragged.value = framesAt(x)),
      async onEnd(at) {
        if (at) await retimeNote(index, () => framesAt(at.x));
        goTo(item);
        dragged.value = undefined;
      },
    });
  };
  function onKeyDown(event: KeyboardEvent): void {
    const { x } = takeArrowKey(event) ?? {};
    if (x) void retimeNote(index, (old) => moveFrames(old, "both", x, shown));
    else if (event.key === "Enter") goTo(item);
  }
  const left = placeOf(shown, first);
  return (
    <button
      ref={element}
      class="note-bar"
      style={{ left, width: `calc(${placeOf(shown, last + 1)} - ${left})`, "--lane": lane }}
      aria-label={`${name} on the timeline`}
      aria-pressed={isSelected(item)}
      onFocus={() => select(item)}
      onKeyDown={onKeyDown}
      onPointerDown={startDragBy("both")}
    >
      <span class="edge" onPointerDown={startDragBy(0)} />
      <Icon name={icon} />
      <span class="name">{name}</span>
      <span class="edge" onPointerDown={startDragBy(1)} />
    </button>
  );
}

/** Moves one end or both, and keeps them in order and within the film. */
function moveFrames([first, last]: Frames, grip: Grip, by: number, film: FilmInfo): Frames {
  const end = lastFrameOf(film);
  if (grip === 0) return [clamp(first + by, 0, last), last];
  if (grip === 1) return [first, clamp(last + by, first, end)];
  const shift = clamp(by, -first, end - last);
  return [first + shift, last + shift];
}
