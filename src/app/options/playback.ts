interface Rate {
  interval?: number;
  fps?: number;
}

export function secondsAFrame({ interval = 0.1, fps }: Rate): number {
  return fps ? 1 / fps : interval;
}

export function hasRate({ interval, fps }: Rate): boolean {
  return (fps ?? interval) !== undefined;
}
