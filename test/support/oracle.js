// Life at its plainest. A world is a Map from "x,y" to a state, with y growing downward.

export const CONWAY = { birth: [3], survival: [2, 3], states: 2 };
export const cellsAt = (...keys) => new Map(keys.map((key) => [key, 1]));
export const GLIDER = cellsAt("1,0", "2,1", "0,2", "1,2", "2,2");

export const AROUND = [-1, 0, 1]
  .flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]))
  .filter(([dx, dy]) => dx || dy);
export const pointOf = (key) => key.split(",").map(Number);

/** On the plane, or with `board` ({ width, height, wraps }) on one whose top left is 0,0. */
export function next(cells, { birth, survival, states }, board) {
  const counts = new Map([...cells.keys()].map((key) => [key, 0]));
  for (let y = 0; y < board?.height; y++)
    for (let x = 0; x < board.width; x++) counts.set(`${x},${y}`, 0);
  for (const [key, state] of cells) {
    const [x, y] = pointOf(key);
    for (const [dx, dy] of state === 1 ? AROUND : []) {
      const to = board?.wraps
        ? `${(x + dx + board.width) % board.width},${(y + dy + board.height) % board.height}`
        : `${x + dx},${y + dy}`;
      if (!board || counts.has(to)) counts.set(to, (counts.get(to) ?? 0) + 1);
    }
  }
  const changed = [...counts].map(([key, count]) => {
    const state = cells.get(key) ?? 0;
    if (state === 0) return [key, birth.includes(count) ? 1 : 0];
    return [key, state === 1 && survival.includes(count) ? 1 : (state + 1) % states];
  });
  return new Map(changed.filter(([, state]) => state !== 0));
}

/**
 * As `next`, for any rule. `stateAfter` gets a function that gives the state at a step from the
 * cell.
 */
export function nextBy(cells, range, stateAfter, board) {
  const { x = 0, y = 0, width = 0, height = 0 } = board ?? boxOf(cells) ?? {};
  const more = board ? 0 : range;
  const within = (at, length) => (board?.wraps ? ((at % length) + length) % length : at);
  const result = new Map();
  for (let row = y - more; row < y + height + more; row++) {
    for (let column = x - more; column < x + width + more; column++) {
      const at = (dx, dy) =>
        cells.get(`${within(column + dx, width)},${within(row + dy, height)}`) ?? 0;
      const state = stateAfter(at);
      if (state !== 0) result.set(`${column},${row}`, state);
    }
  }
  return result;
}

/** For `nextBy`: a rule that counts the cells in state 1 among `neighbours`, a list of steps. */
export const counting =
  (neighbours, { birth, survival, states }) =>
  (at) => {
    const [state, count] = [at(0, 0), neighbours.filter((step) => at(...step) === 1).length];
    if (state === 0) return Number(birth.includes(count));
    return state === 1 && survival.includes(count) ? 1 : (state + 1) % states;
  };

export function after(generations, cells, rule) {
  for (let done = 0; done < generations; done++) cells = next(cells, rule);
  return cells;
}

export const listed = (cells) => [...cells].map(([key, state]) => `${key}=${state}`).sort();

export const shifted = (cells, dx, dy) =>
  new Map(
    [...cells].map(([key, state]) => [`${pointOf(key)[0] + dx},${pointOf(key)[1] + dy}`, state]),
  );

export function boxOf(cells) {
  if (cells.size === 0) return undefined;
  const [xs, ys] = [0, 1].map((axis) => [...cells.keys()].map((key) => pointOf(key)[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

/** The same cells with their box's top left at 0,0. */
export function atOrigin(cells) {
  const { x = 0, y = 0 } = boxOf(cells) ?? {};
  return shifted(cells, -x, -y);
}

/** From the library's cells, whose rows grow upward. */
export const fromTidy = (cells) => new Map(cells.map(({ r, c, v }) => [`${c},${-r}`, v]));

export function toCsv(cells) {
  const rows = [...cells].map(([key, state]) => `${-pointOf(key)[1]},${pointOf(key)[0]},${state}`);
  return ["r,c,v", ...rows].join("\n");
}

export const ruleText = ({ birth, survival, states }) =>
  `B${birth.join("")}/S${survival.join("")}/C${states}`;
