export const MOST_FPS = 50;
/** In seconds. A GIF's delay is 16 bits of centiseconds. */
export const LONGEST_DELAY = 655;

export function secondsAFrame({
  interval = 0.1,
  fps,
}: {
  interval?: number;
  fps?: number;
}): number {
  return fps ? 1 / fps : interval;
}
