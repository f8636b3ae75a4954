// Brackets as JSON, Python, numpy, R and C write them. One lenient reader serves all, and it keeps
// no tree, which for a large file would take many times its memory.
import { LifeError } from "../../core/errors.js";

/** What lies between a pair of brackets, apart from the lists inside it. */
export interface List {
  /** Where it opens: an offset into the text, which also tells lists apart, and that place. */
  offset: number;
  line: number;
  column: number;
  /** Round, and directly after a word: a call such as c(1, 2). */
  isCall: boolean;
  /** What it is called in its parent. */
  key: string | undefined;
  parent: List | undefined;
  values: string[];
  /** The key of each value that has one. */
  keys: (string | undefined)[];
  hasLists: boolean;
  hasKeyedLists: boolean;
}

const TOKEN =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\n]*'?|(?:#|\/\/).*|[\n:=()[\]{}]|[^\s,;:=()[\]{}"]+/g;
const DEEPEST = 32;

/** Each list as it closes, and last the text itself, whose `parent` is undefined. */
export function* parseLists(text: string): Generator<List> {
  let [line, lineOffset] = [1, 0];
  let list = opened(-1, 1, 1, undefined, undefined, false);
  let [depth, wordEnd] = [0, -1];
  let key: string | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n") {
      [line, lineOffset] = [line + 1, index + 1];
      // Words outside all brackets are titles and code.
      if (depth === 0) list.values.length = list.keys.length = 0;
    } else if (token === ":" || token === "=") {
      key = list.values.pop();
      list.keys.pop();
    } else if (token === "(" || token === "[" || token === "{") {
      const isCall = token === "(" && index === wordEnd;
      if (isCall) [key] = [list.keys.pop(), list.values.pop()];
      list = opened(index, line, index - lineOffset + 1, depth > 0 ? key : undefined, list, isCall);
      key = undefined;
      if (++depth > DEEPEST) throw listError("the brackets are nested too deeply", list);
    } else if (token === ")" || token === "]" || token === "}") {
      const { parent, values } = list;
      if (!parent) continue;
      if (list.isCall && values.length === 1 && !list.hasLists) {
        // np.int64(4) is just 4.
        parent.values.push(values[0]!);
        parent.keys.push(list.key);
      } else {
        parent.hasLists = true;
        parent.hasKeyedLists ||= list.key !== undefined;
        yield list;
      }
      [list, key] = [parent, undefined];
      depth--;
    } else if (token[0] !== "#" && !token.startsWith("//")) {
      const isQuoted = token[0] === '"' || token[0] === "'";
      list.values.push(
        isQuoted ? token.slice(1, token.endsWith(token[0]!) ? -1 : undefined) : token,
      );
      list.keys.push(key);
      key = undefined;
      wordEnd = isQuoted ? -1 : index + token.length;
    }
  }
  if (list.parent)
    throw listError("this bracket is never closed, so the text may be cut short", list);
  yield list;
}

function opened(
  offset: number,
  line: number,
  column: number,
  key: string | undefined,
  parent: List | undefined,
  isCall: boolean,
): List {
  return {
    offset,
    line,
    column,
    isCall,
    key,
    parent,
    values: [],
    keys: [],
    hasLists: false,
    hasKeyedLists: false,
  };
}

export function listError(problem: string, { line, column }: List): LifeError {
  const remedy =
    "Give a whole list of rows such as [[0, 1, 0, 0], ...], or of cells such as [[r, c], ...].";
  return new LifeError("input", problem, remedy, { line, column });
}
