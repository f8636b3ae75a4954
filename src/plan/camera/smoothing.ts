/** A number for each frame. A `reach` is in frames, and less than their count. */
export type Series = number[];

function highest(series: Series, from: number, to: number): number {
  let most = -Infinity;
  for (let at = Math.max(0, from); at <= Math.min(series.length - 1, to); at++)
    most = Math.max(most, series[at]!);
  return most;
}

/** Fills the dips that have higher ground within `reach` on both sides. A steady slope is kept. */
export function withoutDips(series: Series, reach: number): Series {
  return series.map((_, at) =>
    Math.min(highest(series, at - reach, at), highest(series, at, at + reach)),
  );
}

/** Turns the stairs of a series that never falls into slopes. */
export function withoutRepeats(series: Series): Series {
  let [from, to, slope] = [0, 0, 0];
  return series.map((value, at) => {
    if (at === to) {
      from = at;
      while (series[to] === value) to++;
      if (to < series.length) slope = (series[to]! - value) / (to - from);
    }
    return value + slope * (at - from);
  });
}

/** A smooth series that is nowhere below this one: its blur, lifted around where that falls short. */
export function blurredAbove(series: Series, reach: number): Series {
  const smooth = blurred(series, reach);
  const shortfalls = series.map((value, at) => Math.max(0, value - smooth[at]!));
  const lifts = shortfalls.map((_, at) => highest(shortfalls, at - reach, at + reach));
  return blurred(lifts, reach).map((lift, at) => smooth[at]! + lift);
}

/** It is mirrored at its ends, so the result starts and ends at rest. */
function blurred(series: Series, reach: number): Series {
  const last = series.length - 1;
  return series.map((own, at) => {
    let [sum, weights] = [0, 0];
    for (let away = -reach; away <= reach; away++) {
      const weight = bell(away, reach);
      // Differences are summed, so that a series that is still stays exactly still.
      sum += weight * (series[last - Math.abs(last - Math.abs(at + away))]! - own);
      weights += weight;
    }
    return own + sum / weights;
  });
}

/**
 * Each value as the best straight line through its neighbours has it, against `times`. Unlike a blur,
 * it stays on something that moves steadily, even when time speeds up.
 */
export function trendOf(series: Series, times: Series, reach: number): Series {
  return series.map((own, at) => {
    let [weights, sumT, sumTT, sumV, sumTV] = [0, 0, 0, 0, 0];
    const end = Math.min(series.length - 1, at + reach);
    for (let other = Math.max(0, at - reach); other <= end; other++) {
      const weight = bell(other - at, reach);
      const time = times[other]! - times[at]!;
      const value = series[other]! - own;
      weights += weight;
      sumT += weight * time;
      sumTT += weight * time * time;
      sumV += weight * value;
      sumTV += weight * time * value;
    }
    const spread = weights * sumTT - sumT * sumT;
    return own + (spread > 0 ? (sumTT * sumV - sumT * sumTV) / spread : sumV / weights);
  });
}

function bell(away: number, reach: number): number {
  const height = 1 - (away * away) / ((reach + 1) * (reach + 1));
  return height * height;
}
