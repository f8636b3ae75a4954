/** "Did you mean ...? " for the closest choice, or nothing when none is close. */
export function didYouMean(typed: string, choices: Iterable<string>): string {
  const word = squash(typed);
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const choice of choices) {
    const candidate = squash(choice);
    if (word.length > candidate.length + bestDistance) continue;
    const isStart = word.length >= 4 && candidate.startsWith(word);
    const distance = Math.min(editDistance(word, candidate), isStart ? 1.5 : Infinity);
    if (distance < bestDistance) [best, bestDistance] = [choice, distance];
  }
  return best === undefined ? "" : `Did you mean ${best}? `;
}

function squash(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, "");
}

/** Insertions, deletions, replacements and swaps of neighbours. */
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
