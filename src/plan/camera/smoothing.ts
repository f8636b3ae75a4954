// Filters that smooth a camera's path. A `radius` is how many frames a filter looks ahead and back,
// and must be less than the number of frames.

/** A number for each frame. */
export type Series = number[];

function findMax(series: Series, from: number, to: number): number {
  let max = -Infinity;
  for (let at = Math.max(0, from); at <= Math.min(series.length - 1, to); at++)
    max = Math.max(max, series[at]!);
  return max;
}

/**
 * Fills each dip that has a higher value within `radius` on both sides. A steady slope is kept.
 * With a radius of 2, the series 1 5 2 2 4 3 becomes 1 5 4 4 4 3.
 */
export function fillDips(series: Series, radius: number): Series {
  return series.map((_, at) =>
    Math.min(findMax(series, at - radius, at), findMax(series, at, at + radius)),
  );
}

/**
 * Replaces each run of equal values by a slope up to the next value, so 0 0 4 4 6 becomes
 * 0 2 4 5 6. The series must never fall. A run at the end carries on the slope before it.
 */
export function interpolateRepeats(series: Series): Series {
  let from = 0;
  let to = 0;
  let slope = 0;
  return series.map((value, at) => {
    if (at === to) {
      from = at;
      while (series[to] === value) to++;
      if (to < series.length) slope = (series[to]! - value) / (to - from);
    }
    return value + slope * (at - from);
  });
}

/**
 * Returns a smooth series that is nowhere below the given one. It blurs the series, and then lifts
 * the result smoothly around each place where the blur falls short.
 */
export function smoothFromAbove(series: Series, radius: number): Series {
  const smooth = blur(series, radius);
  const shortfalls = series.map((value, at) => Math.max(0, value - smooth[at]!));
  const lifts = shortfalls.map((_, at) => findMax(shortfalls, at - radius, at + radius));
  return blur(lifts, radius).map((lift, at) => smooth[at]! + lift);
}

/** Takes a weighted moving average. The ends are mirrored, so it starts and ends at rest. */
function blur(series: Series, radius: number): Series {
  const last = series.length - 1;
  return series.map((own, at) => {
    let sum = 0;
    let weights = 0;
    for (let distance = -radius; distance <= radius; distance++) {
      const weight = bellWeight(distance, radius);
      const mirrored = last - Math.abs(last - Math.abs(at + distance));
      // Summing differences, and not values, keeps a constant series exactly constant.
      sum += weight * (series[mirrored]! - own);
      weights += weight;
    }
    return own + sum / weights;
  });
}

/**
 * Smooths by local linear regression. For each frame it fits a straight line to the nearby values
 * against `times`, by weighted least squares, and takes the line's value at that frame. Unlike a
 * blur, this stays on something that moves steadily, even when time speeds up.
 */
export function fitTrend(series: Series, times: Series, radius: number): Series {
  return series.map((own, at) => {
    // These are weighted sums of times (T) and values (V), both relative to this frame's.
    let weights = 0;
    let sumT = 0;
    let sumTT = 0;
    let sumV = 0;
    let sumTV = 0;
    const end = Math.min(series.length - 1, at + radius);
    for (let other = Math.max(0, at - radius); other <= end; other++) {
      const weight = bellWeight(other - at, radius);
      const time = times[other]! - times[at]!;
      const value = series[other]! - own;
      weights += weight;
      sumT += weight * time;
      sumTT += weight * time * time;
      sumV += weight * value;
      sumTV += weight * time * value;
    }
    const determinant = weights * sumTT - sumT * sumT;
    return own + (determinant > 0 ? (sumTT * sumV - sumT * sumTV) / determinant : sumV / weights);
  });
}

/** A bell curve that is 1 at distance 0, and reaches 0 just beyond `radius`. */
function bellWeight(distance: number, radius: number): number {
  const height = 1 - (distance * distance) / ((radius + 1) * (radius + 1));
  return height * height;
}
