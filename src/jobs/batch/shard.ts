import type { ValueKind } from "../../app/options/kinds.js";

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export const SHARD: ValueKind<Shard> = {
  expects: "a share such as 2/4, from 1/4 to 4/4",
  schema: {},
  read(value) {
    const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(String(value))?.slice(1).map(Number) ?? [];
    return index >= 1 && index <= count ? { index, count } : undefined;
  },
};
