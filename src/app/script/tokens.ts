// Splits a LifeViewer script into its words, numbers and quoted strings, and reads them in turn.
import { hexOf } from "../../render/colours/colour.js";
import { colour } from "../options/kinds.js";

/** A script may run over several lines, each of which starts as a comment does. */
const COMMENT_START = /\n[ \t]*(?:#[A-Za-z]?(?![\w#])|!)/g;
const TOKEN = /"(?:[^"\\]|\\.)*"|\S+/gs;
const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:\/(\d+\.?\d*))?$/;
const SLOTS: Record<string, string> = {
  "#G": "{gen}",
  "#P": "{pop}",
  "#N": "{name}",
  "#R": "{rule}",
  "##": "#",
  "\\n": "\n",
  '\\"': '"',
};

/** Each method takes the next token only if it is of that kind, and otherwise gives undefined. */
export class Tokens {
  private readonly tokens: string[];
  private at = 0;

  constructor(blocks: string[]) {
    this.tokens = blocks.flatMap((block) => block.replace(COMMENT_START, " ").match(TOKEN) ?? []);
  }

  peek(): string | undefined {
    return this.tokens[this.at];
  }

  next(): string | undefined {
    return this.tokens[this.at++];
  }

  /** Takes one of these words, in any case. */
  word<Word extends string>(...words: Word[]): Word | undefined {
    return this.take((token) => words.find((word) => word === token.toUpperCase()));
  }

  /** A number may be a fraction, such as -1/12. */
  number(): number | undefined {
    return this.take((token) => {
      const [, top, bottom = 1] = NUMBER.exec(token) ?? [];
      const value = Number(top) / Number(bottom);
      return Math.abs(value) < 2 ** 48 ? value : undefined;
    });
  }

  /** Gives undefined unless there are that many. */
  numbers(count: number): number[] | undefined {
    const values = Array.from({ length: count }, () => this.number());
    return values.every((value) => value !== undefined) ? values : undefined;
  }

  /** Gives a quoted string as a note's text. */
  text(): string | undefined {
    return this.take((token) =>
      /^".*"$/s.test(token)
        ? token.slice(1, -1).replace(/#[GPNR#]|\\[n"]/g, (slot) => SLOTS[slot]!)
        : undefined,
    );
  }

  /** A colour is a name, hex digits after a #, or three numbers. It is given as #rrggbb. */
  colour(): string | undefined {
    if (!NUMBER.test(this.peek() ?? "")) return this.take((token) => colour.read(token));
    const [red, green, blue] = this.numbers(3) ?? [];
    const isValid = [red, green, blue].every((value) => value === (value! & 0xff));
    return isValid ? hexOf([red!, green!, blue!]) : undefined;
  }

  private take<T>(read: (token: string) => T | undefined): T | undefined {
    const token = this.peek();
    const value = token === undefined ? undefined : read(token);
    if (value !== undefined) this.at++;
    return value;
  }
}
