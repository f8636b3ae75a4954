/** Growth must have been steady for this many generations, and for this share of the run. */
const [LEAST_STEADY, STEADY_SHARE] = [32, 1 / 8];

/**
 * The shortest period in which the latest populations grow by equal amounts, if there is one. It is
 * only a hint, and the cells may take a multiple of it to repeat.
 */
export function periodOfGrowth(populations: number[]): number | undefined {
  const last = populations.length - 1;
  const gainAt = (at: number, period: number) => populations[at]! - populations[at - period]!;
  for (let period = 1; ; period++) {
    const from = last - Math.max(period, LEAST_STEADY, Math.floor(last * STEADY_SHARE));
    if (from < 2 * period) return undefined;
    let at = last;
    while (at > from && gainAt(at, period) === gainAt(at - period, period)) at--;
    if (at === from) return gainAt(last, period) > 0 ? period : undefined;
  }
}
