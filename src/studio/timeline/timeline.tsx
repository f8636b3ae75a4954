// The buttons that play the film, and the ruler that it is scrubbed on.
import type { FilmInfo } from "../../app/viewer/types.js";
import { withCommas } from "../../core/text.js";
import { lastFrameOf, roundSeconds, secondsOf } from "../project/time.js";
import { keepShot } from "../state/directing.js";
import { isPlaying, playhead, tool } from "../state/editor.js";
import { seek, step, togglePlaying } from "../state/playback.js";
import { film, picture } from "../state/preview.js";
import { Button, IconButton } from "../widgets/button.js";
import { startDrag } from "../widgets/drag.js";
import { formatSeconds, frameAtX, placeOf, rulerElement } from "./scale.js";
import { NoteTrack, ShotTrack } from "./tracks.js";

const MAX_RULER_MARKS = 8;

export function Timeline() {
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="transport">
        <IconButton icon="previous" label="Step back" keys="←" onClick={() => step(-1)} />
        <IconButton
          icon={isPlaying.value ? "pause" : "play"}
          label={isPlaying.value ? "Pause" : "Play"}
          keys="Space"
          onClick={togglePlaying}
        />
        <IconButton icon="next" label="Step forward" keys="→" onClick={() => step(1)} />
        <Counters />
        <Button
          icon="shot"
          title="Make the camera show this view at this moment (K)"
          disabled={tool.value === "crop"}
          onClick={keepShot}
        >
          Keep as shot
        </Button>
      </div>
      <div class="tracks">{film.value && <Tracks shown={film.value} />}</div>
    </section>
  );
}

function Counters() {
  const { tick, population, index = 0, film: shown } = picture.value ?? {};
  return (
    <div class="counters">
      {shown && (
        <>
          <span>
            Tick{" "}
            <output aria-label="Tick" aria-live="off">
              {withCommas(tick!)}
            </output>
          </span>
          <span>
            Population{" "}
            <output aria-label="Population" aria-live="off">
              {withCommas(population!)}
            </output>
          </span>
          <span class="clock">
            {lastFrameOf(shown) > 0
              ? `${formatSeconds(shown.times[index]!)} of ${formatSeconds(secondsOf(shown))}`
              : "One frame"}
          </span>
        </>
      )}
    </div>
  );
}

function Tracks({ shown }: { shown: FilmInfo }) {
  function scrub(event: PointerEvent): void {
    if (event.button !== 0) return;
    seek(frameAtX(shown, event.clientX));
    startDrag(event, { onMove: ({ x }) => seek(frameAtX(shown, x)) });
  }
  return (
    <>
      <span class="track-name">Time</span>
      <span class="track-name">Shots</span>
      <span class="track-name">Notes</span>
      <div class="lanes" onPointerDown={scrub}>
        <Ruler shown={shown} />
        <ShotTrack shown={shown} />
        <NoteTrack shown={shown} />
        <Playhead shown={shown} />
      </div>
    </>
  );
}

function Ruler({ shown }: { shown: FilmInfo }) {
  const seconds = secondsOf(shown);
  const gap = chooseMarkGap(seconds);
  // A mark near the end would have no room for its text.
  const count = lastFrameOf(shown) > 0 ? Math.ceil(seconds / gap - 0.4) : 0;
  const marks = Array.from({ length: count }, (_, at) => at * gap);
  return (
    <div ref={rulerElement} class="ruler">
      {marks.map((mark) => (
        <span style={{ left: `${(100 * mark) / seconds}%` }}>{roundSeconds(mark)} s</span>
      ))}
    </div>
  );
}

/** The gap is 1, 2 or 5 times a power of ten. */
function chooseMarkGap(seconds: number): number {
  const least = seconds / MAX_RULER_MARKS;
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].find((factor) => factor * power >= least)! * power;
}

/** The keys that move it are those of the whole page. */
function Playhead({ shown }: { shown: FilmInfo }) {
  const { frame } = playhead.value;
  return (
    <div
      class="playhead"
      style={{ left: placeOf(shown, frame) }}
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={lastFrameOf(shown)}
      aria-valuenow={frame}
      aria-valuetext={`tick ${shown.ticks[frame]}`}
    />
  );
}
