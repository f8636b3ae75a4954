export const sum = (numbers) => numbers.reduce((a, b) => a + b);

/** The difference from each value to the next. */
export const stepsOf = (values) => values.slice(1).map((value, at) => value - values[at]);
