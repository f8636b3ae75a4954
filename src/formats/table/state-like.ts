import { quoted } from "../../core/text.js";
import type { Header } from "./header.js";
import { stateIn } from "./values.js";

/** In a table without a v column, finds an unused one that looks like v under another name. */
export class StateLikeColumns {
  private candidates: { name: string; index: number; hasZero: boolean }[];

  constructor({ names, r, c, v, tick }: Header) {
    const all =
      v === undefined ? names.map((name, index) => ({ name, index, hasZero: false })) : [];
    this.candidates = all.filter(({ name, index }) => name !== "" && ![r, c, tick].includes(index));
  }

  see(row: string[], delimiter: string): void {
    if (this.candidates.length === 0) return;
    this.candidates = this.candidates.filter((column) => {
      const state = stateIn(row[column.index] ?? "", delimiter);
      column.hasZero ||= state === 0;
      return state === 0 || state === 1;
    });
  }

  warnings(): string[] {
    return this.candidates
      .filter(({ hasZero }) => hasZero)
      .map(
        ({ name }) =>
          `every row is taken as alive; if column ${quoted(name)} says which are, name it v`,
      );
  }
}
