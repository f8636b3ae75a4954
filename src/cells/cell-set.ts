import type { LiveCells } from "./cells.js";

/** Which places have been seen, for work on a few cells at a time. */
export class CellSet {
  private readonly rows = new Map<number, Set<number>>();

  add(x: number, y: number): void {
    this.rows.set(y, (this.rows.get(y) ?? new Set<number>()).add(x));
  }

  addAll(cells: LiveCells): void {
    cells.forEach((x, y) => this.add(x, y));
  }

  has(x: number, y: number): boolean {
    return this.rows.get(y)?.has(x) ?? false;
  }
}
