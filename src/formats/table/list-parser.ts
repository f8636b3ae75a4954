// Parses nested lists as JSON, Python, numpy, R and C write them.
//
// One lenient parser serves all of those. The three kinds of bracket mean the same, commas and
// semicolons are like spaces, and a value before : or = is the key of what follows. No tree is
// kept, because for a large file it would take many times the text's memory. Instead each list is
// yielded when it closes, with its plain values and a link to its parent:
//
//     {"name": "Row", "cells": [[1, 2], [1, 3]]}
//
//     1. [1, 2]     values 1 and 2
//     2. [1, 3]     values 1 and 3
//     3. [...]      key "cells", no values, has lists
//     4. {...}      the value "Row" with the key "name", has lists
//     5. the root, which stands for the text outside all brackets
import { LifeError } from "../../core/errors.js";

/** What lies between a pair of brackets, apart from the lists inside it. */
export interface List {
  /** The offset of its opening bracket. This identifies the list across passes over the text. */
  offset: number;
  line: number;
  column: number;
  /** Whether its bracket is round and directly follows a word, as in the call c(1, 2). */
  isCall: boolean;
  /** The key that it has in its parent. */
  key: string | undefined;
  /** Only the root has no parent. */
  parent: List | undefined;
  values: string[];
  /** For each of `values`, its key if it has one. */
  keys: (string | undefined)[];
  hasLists: boolean;
  hasKeyedLists: boolean;
}

/** Matches a string in either kind of quotes, a comment, a line break or a symbol, or a word. */
const TOKEN =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\n]*'?|(?:#|\/\/).*|[\n:=()[\]{}]|[^\s,;:=()[\]{}"]+/g;
const MAX_DEPTH = 32;

export function* parseLists(text: string): Generator<List> {
  let line = 1;
  let lineOffset = 0;
  let list = openList(-1, 1, 1, undefined, undefined, false);
  let depth = 0;
  // This is where the last unquoted word ended. A round bracket just there opens a call.
  let wordEnd = -1;
  // This is the key that the next value or list will get.
  let key: string | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "\n") {
      line++;
      lineOffset = index + 1;
      // Words outside all brackets are titles and code, so they are forgotten at each line's end.
      if (depth === 0) {
        list.values.length = 0;
        list.keys.length = 0;
      }
    } else if (token === ":" || token === "=") {
      key = list.values.pop();
      list.keys.pop();
    } else if (token === "(" || token === "[" || token === "{") {
      const isCall = token === "(" && index === wordEnd;
      if (isCall) {
        // The function's name is not a value. In "r = c(1, 2)", its key passes to the list.
        list.values.pop();
        key = list.keys.pop();
      }
      // Outside all brackets, a key is only the name of a variable.
      const listKey = depth > 0 ? key : undefined;
      list = openList(index, line, index - lineOffset + 1, listKey, list, isCall);
      key = undefined;
      depth++;
      if (depth > MAX_DEPTH) throw listError("the brackets are nested too deeply", list);
    } else if (token === ")" || token === "]" || token === "}") {
      const { parent, values } = list;
      if (!parent) continue;
      if (list.isCall && values.length === 1 && !list.hasLists) {
        // A call with one value, such as np.int64(4), is just that value.
        parent.values.push(values[0]!);
        parent.keys.push(list.key);
      } else {
        parent.hasLists = true;
        parent.hasKeyedLists ||= list.key !== undefined;
        yield list;
      }
      list = parent;
      key = undefined;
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

function openList(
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
