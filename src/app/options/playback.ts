export function secondsAFrame({
  interval = 0.1,
  fps,
}: {
  interval?: number;
  fps?: number;
}): number {
  return fps ? 1 / fps : interval;
}
