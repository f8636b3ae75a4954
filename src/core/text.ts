// Formats text for users to read: escaping, quoting, numbers, lists and spelling suggestions.
/** Controls, line breaks and direction overrides, which could steer a terminal or start a line. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** Makes a user's text safe to print or write on one line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (/\s/.test(character) ? " " : "\ufffd"));
}

/** Writes JSON on one line, and also escapes the controls that JSON.stringify lets through. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Quotes a user's text for a message, and cuts it if it is long. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;
}

/** Cuts text to this many characters, with "..." if anything was cut. */
export function shortened(text: string, maxLength: number): string {
  // A character may take two code units, and the rest of a huge text need not be split.
  const characters = Array.from(text.slice(0, 2 * maxLength + 1));
  return characters.length > maxLength ? `${characters.slice(0, maxLength).join("")}...` : text;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Quotes text for bash and zsh. The result suits fish too, unless the text has a backslash. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Writes text as it would be typed in a shell, for a remedy that names a user's file. */
export function shellQuotedIfNeeded(text: string): string {
  const word = printable(text);
  return /^[\w./:,@+=-]+$/.test(word) ? word : shellQuoted(word);
}

/** Writes 12345 as 12,345. Intl would take longer to start than a small run takes to encode. */
export function withCommas(value: number | bigint): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Writes "1 cell" or "1,200 cells". */
export function formatCount(count: number | bigint, noun: string): string {
  return `${withCommas(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Fills `{key}` slots in one pass, so that braces inside a value stay text. */
export function fillTemplate(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (slot, key: string) =>
    Object.hasOwn(values, key) ? String(values[key]) : slot,
  );
}

/** Writes "a, b or c", or "a, b and c". */
export function formatList(items: readonly (string | number)[], conjunction: "and" | "or"): string {
  const last = String(items.at(-1));
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${conjunction} ${last}` : last;
}

const MAX_NUMBERS_NAMED = 5;

/** Writes "note 2", "notes 2 and 5", or "notes 1, 2, 3, 4, 5 and 80 more". */
export function formatNumbered(noun: string, numbers: number[]): string {
  const more = numbers.length - MAX_NUMBERS_NAMED;
  const named = more > 0 ? [...numbers.slice(0, -more), `${withCommas(more)} more`] : numbers;
  return `${noun}${numbers.length > 1 ? "s" : ""} ${formatList(named, "and")}`;
}

/**
 * Returns "Did you mean ...? " with the closest choice, or "" if none is close. A choice is close
 * if it takes one edit, or at most one for every three characters that were typed.
 */
export function didYouMean(typed: string, choices: Iterable<string>): string {
  const word = normaliseWord(typed);
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const choice of choices) {
    const candidate = normaliseWord(choice);
    if (word.length > candidate.length + bestDistance) continue;
    // An abbreviation counts as worse than one edit, and better than two.
    const isPrefix = word.length >= 4 && candidate.startsWith(word);
    const distance = Math.min(editDistance(word, candidate), isPrefix ? 1.5 : Infinity);
    if (distance < bestDistance) {
      best = choice;
      bestDistance = distance;
    }
  }
  return best === undefined ? "" : `Did you mean ${best}? `;
}

function normaliseWord(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, "");
}

/**
 * Counts the insertions, deletions, replacements and swaps of adjacent characters that turn `a`
 * into `b`. `rows[i][j]` is that count for the first i characters of `a` and the first j of `b`.
 */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const above = rows[i - 1]!;
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = above[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? rows[i - 2]![j - 2]! + 1 : Infinity;
      row.push(Math.min(above[j]! + 1, row[j - 1]! + 1, replace, swap));
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}
