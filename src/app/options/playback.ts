export const MOST_FPS = 50;
/** A GIF's delay is 16 bits of centiseconds. */
export const LONGEST_DELAY = 655;

export interface Playback {
  interval?: number;
  fps?: number;
  hold?: number;
}

export function secondsAFrame({ interval = 0.1, fps }: Playback): number {
  return fps ? 1 / fps : interval;
}

/** Each frame ends at its true time rounded, so the rounding never adds up. */
export function centisecondsOf(frame: number, frames: number, playback: Playback): number {
  const endOf = (count: number, extra = 0) =>
    Math.round((count * secondsAFrame(playback) + extra) * 100);
  return endOf(frame + 1, frame === frames - 1 ? playback.hold : 0) - endOf(frame);
}
