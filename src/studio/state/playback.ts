// Moves the playhead, by hand or with the clock.
import { clamp } from "../../core/arithmetic.js";
import { frameAtTime, lastFrameOf, secondsOf } from "../project/time.js";
import { isPlaying, playhead } from "./editor.js";
import { film, picture } from "./preview.js";

/** A film that is slow to draw skips at most this much from one picture to the next. */
const MAX_SKIP_SECONDS = 0.25;

let nextAnimationFrame = 0;

export function seek(frame: number): void {
  pause();
  movePlayhead(frame);
}

export function step(frames: number): void {
  seek(playhead.value.frame + frames);
}

export function togglePlaying(): void {
  if (isPlaying.value) return pause();
  if (!film.value) return;
  isPlaying.value = true;
  let seconds = film.value.times[playhead.value.frame]!;
  let lastTime = performance.now();

  function advance(): void {
    nextAnimationFrame = requestAnimationFrame(advance);
    const playing = film.value;
    if (!playing) return pause();
    const { frame } = playhead.value;
    if (picture.value?.film !== playing || picture.value.index !== frame) return;
    // The playhead moves by itself when the film is changed as it plays.
    if (frameAtTime(playing, seconds) !== frame) seconds = playing.times[frame]!;
    const now = performance.now();
    seconds = (seconds + Math.min((now - lastTime) / 1000, MAX_SKIP_SECONDS)) % secondsOf(playing);
    lastTime = now;
    movePlayhead(frameAtTime(playing, seconds));
  }
  advance();
}

export function pause(): void {
  cancelAnimationFrame(nextAnimationFrame);
  isPlaying.value = false;
}

function movePlayhead(wanted: number): void {
  if (!film.value) return;
  const frame = clamp(wanted, 0, lastFrameOf(film.value));
  if (frame !== playhead.value.frame) playhead.value = { frame, tick: film.value.ticks[frame]! };
}
