// The picture, and all that floats around it.
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatCount, withCommas } from "../../core/text.js";
import { zoomView } from "../state/camera.js";
import { saveFrame } from "../state/download.js";
import { pointedAt, tool } from "../state/editor.js";
import { failure, found, picture, waiting } from "../state/preview.js";
import { IconButton } from "../widgets/button.js";
import { GESTURES } from "./gestures.js";
import { Handles } from "./handles.js";
import { Hint } from "./hint.js";
import { Messages } from "./messages.js";
import { room, roomElement, screenScale } from "./screen.js";
import { Toolbar } from "./toolbar.js";

const ZOOM_STEP = 2;

export function Stage() {
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (room.value = entry!.contentRect));
    observer.observe(roomElement.current!);
    return () => observer.disconnect();
  }, []);
  // Enter uses the tool, if the picture has the keyboard.
  useLayoutEffect(() => {
    if (tool.value !== "move") roomElement.current!.focus({ preventScroll: true });
  }, [tool.value]);
  const isBusy = useComputed(() => waiting.value !== undefined);
  return (
    <section class="stage" aria-busy={isBusy} aria-label="Preview">
      <Toolbar />
      <Hint />
      <div
        ref={roomElement}
        class={`room tool-${tool.value}`}
        role="application"
        aria-label="Picture. Shift and the arrow keys pan, + and - zoom, and Enter uses the tool."
        tabIndex={0}
        {...GESTURES}
      >
        <Picture />
      </div>
      <Messages />
      <div class="status">
        <Readout />
        <IconButton icon="download" label="Save this frame as a PNG" onClick={saveFrame} />
        <IconButton
          icon="minus"
          label="Zoom out"
          keys="-"
          onClick={() => zoomView(1 / ZOOM_STEP)}
        />
        <IconButton icon="plus" label="Zoom in" keys="+" onClick={() => zoomView(ZOOM_STEP)} />
      </div>
    </section>
  );
}

function Picture() {
  const { film } = picture.value ?? {};
  if (!film) return null;
  const size = { width: film.width * screenScale.value, height: film.height * screenScale.value };
  return (
    <div
      class={failure.value ? "picture is-stale" : "picture"}
      style={{ width: `${size.width}px`, height: `${size.height}px` }}
    >
      <Canvas />
      <Handles {...size} />
    </div>
  );
}

/**
 * Stretched, a small picture would blur, or its grid lines would come out uneven. So it is enlarged
 * by a whole factor, past the size that it needs, and the browser shrinks that.
 */
function Canvas() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { bitmap, index } = picture.value!;
  const factor = Math.ceil(screenScale.value * devicePixelRatio);
  const [width, height] = [bitmap.width * factor, bitmap.height * factor];
  useLayoutEffect(() => {
    const context = canvas.current!.getContext("2d")!;
    context.imageSmoothingEnabled = false;
    context.globalCompositeOperation = "copy";
    context.drawImage(bitmap, 0, 0, width, height);
    canvas.current!.dataset.frame = String(index);
  }, [bitmap, factor]);
  return <canvas ref={canvas} width={width} height={height} />;
}

function Readout() {
  const { cell } = pointedAt.value ?? {};
  const { state, object } = found.value ?? {};
  const { shot } = picture.value ?? {};
  const period = object && object.period > 1 ? `, period ${withCommas(object.period)}` : "";
  const stateName = state === undefined ? "" : (["dead", "alive"][state] ?? `state ${state}`);
  return (
    <>
      <output class="pointed" aria-label="Under the pointer" aria-live="off">
        {cell && (
          <span>
            Row <b>{cell.r}</b>, column <b>{cell.c}</b>
            {stateName && `: ${stateName}`}
          </span>
        )}
        {object && (
          <span>
            <b class="name">{object.name}</b> ({object.kind}
            {period})
          </span>
        )}
      </output>
      {shot && <span class="across">{formatCount(shot.width, "cell")} across</span>}
    </>
  );
}
