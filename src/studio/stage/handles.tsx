// What lies over the picture and is no part of it: the handles that notes and added patterns are
// dragged by, the shape that is being drawn, and the outline of what is under the pointer.
import { useSignal } from "@preact/signals";
import {
  type Box,
  type Corners,
  grown,
  type Offset,
  type Point,
  scaled,
  type Size,
} from "../../core/geometry.js";
import { cornersOfNote } from "../../plan/model/note.js";
import { shifted, stepBetween, cellOfPair } from "../project/geometry.js";
import { type Grip, kindOfNote, moveCorners } from "../project/notes.js";
import { cellMap } from "../state/camera.js";
import { moveItem } from "../state/directing.js";
import { isPlaying, isSelected, type Item, select, selection, tool } from "../state/editor.js";
import { settings } from "../state/edits.js";
import { project } from "../state/history.js";
import { found, picture } from "../state/preview.js";
import { pointOf, startDrag, takeArrowKey } from "../widgets/drag.js";
import { describeItem, MAX_ITEMS_SHOWN } from "../widgets/items.js";
import { sketch } from "./gestures.js";
import { screenScale, toPicture } from "./screen.js";

const GRIP_RADIUS = 6;
const TEXT_PADDING = 3;

type Shape = "point" | "line" | "box";

export function Handles(size: Size) {
  const { object } = found.value ?? {};
  const { crop } = project.value.settings;
  const isCropping = tool.value === "crop";
  const drawn = sketch.value ?? (isCropping ? crop : undefined);
  const shapeOfTool = tool.value === "arrow" ? "line" : "box";
  return (
    <svg class="handles" {...size}>
      {object && selection.value?.list !== "notes" && (
        <path class="found" d={pathOf("box", toCorners(object.corners))} />
      )}
      {!isCropping && !isPlaying.value && <Items />}
      {drawn && tool.value !== "label" && <path class="sketch" d={pathOf(shapeOfTool, drawn)} />}
    </svg>
  );
}

function Items() {
  const { notes: shown, tick, film } = picture.value!;
  const { notes = [], add = [] } = settings.value;
  const additions = add.slice(0, MAX_ITEMS_SHOWN).flatMap(({ at }, index) => {
    const item = { list: "add", index } as const;
    const size = film.addedSizes[index];
    // A pattern is at its place only at the start, or in a loop that may start later.
    if (!size || (tick !== film.ticks[0] && !isSelected(item))) return [];
    const far = shifted(at, { r: size.height - 1, c: size.width - 1 });
    return <Handle key={`add ${index}`} item={item} shape="box" cells={[at, far]} />;
  });
  const placed = shown.slice(0, MAX_ITEMS_SHOWN).flatMap(({ index, travel, text }) => {
    const note = notes[index] ?? {};
    const cells = cornersOfNote(note);
    if (!cells) return [];
    const kind = kindOfNote(note);
    return (
      <Handle
        key={`note ${index}`}
        item={{ list: "notes", index }}
        shape={kind === "label" ? "point" : kind === "arrow" ? "line" : "box"}
        cells={moveCorners(cells, "both", cellOfPair(travel))}
        text={text}
      />
    );
  });
  return <>{[...additions, ...placed]}</>;
}

interface HandleProps {
  item: Item;
  shape: Shape;
  cells: Corners;
  text?: Box;
}

/** A film may be framed anew when a note moves, so only the handle moves until it is dropped. */
function Handle({ item, shape, cells, text }: HandleProps) {
  const drag = useSignal<{ grip: Grip; by: Offset } | undefined>();
  const { grip: held = "both", by = { r: 0, c: 0 } } = drag.value ?? {};
  const shown = moveCorners(cells, held, by);

  const startDragBy = (grip: Grip) => (event: PointerEvent) => {
    const cellAt = (at: Point) => cellMap.value!.cellAt(toPicture(at));
    const start = cellAt(pointOf(event));
    select(item);
    startDrag(event, {
      onMove: (at) => (drag.value = { grip, by: stepBetween(start, cellAt(at)) }),
      onEnd(at) {
        if (at) moveItem(item, grip, drag.value!.by);
        drag.value = undefined;
      },
    });
  };
  function onKeyDown(event: KeyboardEvent): void {
    const arrow = takeArrowKey(event);
    if (arrow) moveItem(item, "both", { r: -arrow.y, c: arrow.x }, `${item.list} ${item.index}`);
  }

  const [from, to] = [toScreen(cells[0]), toScreen(shown[0])];
  const hasGrips = item.list === "notes" && shape !== "point";
  return (
    <g
      class={`handle handle-${item.list} ${isSelected(item) ? "is-selected" : ""}`}
      role="button"
      tabindex={0}
      aria-label={`Move ${describeItem(item, settings.value).name}`}
      onFocus={() => select(item)}
      onKeyDown={onKeyDown}
      onPointerDown={startDragBy("both")}
    >
      <path class="target" d={pathOf(shape, shown)} />
      {shape !== "point" && <path class="shape" d={pathOf(shape, shown)} />}
      {text && (
        <rect
          {...grown(scaleBox(text, screenScale.value), TEXT_PADDING)}
          rx={TEXT_PADDING}
          transform={`translate(${to.x - from.x} ${to.y - from.y})`}
        />
      )}
      {hasGrips &&
        ([0, 1] as const).map((grip) => {
          const { x, y } = toScreen(shown[grip]);
          return <circle cx={x} cy={y} r={GRIP_RADIUS} onPointerDown={startDragBy(grip)} />;
        })}
    </g>
  );
}

function pathOf(shape: Shape, cells: Corners): string {
  const map = cellMap.value!;
  const pixels = shape === "box" ? map.outlineOf(cells) : cells.map((cell) => map.pixelOf(cell));
  const points = pixels.map((pixel) => scaled(pixel, screenScale.value));
  return `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}${shape === "box" ? "Z" : ""}`;
}

function toScreen(cell: Offset): Point {
  return scaled(cellMap.value!.pixelOf(cell), screenScale.value);
}

function toCorners([a, b]: [[number, number], [number, number]]): Corners {
  return [cellOfPair(a), cellOfPair(b)];
}

function scaleBox(box: Box, by: number): Box {
  return { ...scaled(box, by), width: box.width * by, height: box.height * by };
}
