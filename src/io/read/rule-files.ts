import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve, sep } from "node:path";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { RuleFinder } from "../../formats/find-rule.js";
import type { RuleFile } from "../../formats/rule-text.js";
import { tryStat } from "../files/paths.js";
import { explainIoError } from "../files/system-errors.js";

/** A rule file is split into words, which is slower than reading a pattern. */
const WEIGHT_PER_BYTE = 4;
/** A folder that changed within this time could change again and keep its timestamp. */
const COARSEST_TIMESTAMP_MS = 2000;
const RULE_ENTRY = /\.(rule|table|tree|colors)$/i;

/** `folders` come before those in LIFE_RULE_PATH, and those before Golly's own. */
export function createRuleFinder(folders: string[], scheduler?: Scheduler): RuleFinder {
  let near = folders;
  const withColours = (file: RuleFile, folder: string): RuleFile => {
    const stem = /^(.*)\.(table|tree)$/i.exec(basename(file.path))?.[1];
    return stem ? { ...file, colours: fileIn(folder, `${stem}.colors`, scheduler) } : file;
  };
  return {
    findByPath(path) {
      // Its shared colours lie beside it.
      near = [dirname(path), ...folders];
      return withColours(fileAt(path, scheduler), dirname(path));
    },
    findByName(name) {
      const users = [...near, ...(process.env.LIFE_RULE_PATH?.split(delimiter) ?? [])];
      const all = [
        ...users.filter(Boolean).map((folder) => ({ folder, isFromGolly: false })),
        ...gollysFolders().map((folder) => ({ folder, isFromGolly: true })),
      ];
      return ["rule", "table", "tree"].flatMap((extension) =>
        all.flatMap(({ folder, isFromGolly }) => {
          const file = fileIn(folder, `${name}.${extension}`, scheduler);
          return file ? [{ ...withColours(file, folder), isFromGolly }] : [];
        }),
      );
    },
  };
}

/** The user's folder on Linux, macOS and Windows, and then those that come with the program. */
function gollysFolders(): string[] {
  const homes = [
    ".golly",
    ".local/share/golly",
    "Library/Application Support/Golly",
    "AppData/Roaming/Golly",
  ];
  const applications = entriesOf("/Applications", /^golly/i);
  return [
    ...homes.map((folder) => join(homedir(), folder)),
    "/usr/local/share/golly",
    "/usr/share/golly",
    ...applications.map((name) => join("/Applications", name)),
  ].map((folder) => join(folder, "Rules"));
}

/** The name is only compared with the folder's entries, so it can never become a path. */
function fileIn(folder: string, wanted: string, scheduler?: Scheduler): RuleFile | undefined {
  const matches = ruleEntriesIn(folder).filter(
    (entry) => entry.toLowerCase() === wanted.toLowerCase(),
  );
  const entry = matches.includes(wanted) ? wanted : matches[0];
  const path = entry && join(folder, entry);
  if (!path || !tryStat(path)?.isFile()) return undefined;
  if (realpathSync(path).startsWith(join(realpathSync(folder), sep)))
    return fileAt(path, scheduler);
  const read = () => {
    const remedy = "If you trust it, give it with --rule FILE.rule.";
    throw new LifeError("input", "this link leads out of its folder", remedy, { file: path });
  };
  return { path, read };
}

const listings = new Map<string, { changedAt: number; entries: string[] }>();

/** Each job of a batch looks in its pattern's folder, which may hold thousands, so a listing is kept. */
function ruleEntriesIn(folder: string): string[] {
  const stats = tryStat(folder);
  if (!stats) return [];
  const key = resolve(folder);
  const known = listings.get(key);
  if (known?.changedAt === stats.ctimeMs) return known.entries;
  const entries = entriesOf(folder, RULE_ENTRY);
  if (Date.now() - stats.ctimeMs > COARSEST_TIMESTAMP_MS)
    listings.set(key, { changedAt: stats.ctimeMs, entries });
  return entries;
}

function entriesOf(folder: string, wanted: RegExp): string[] {
  try {
    return readdirSync(folder)
      .filter((entry) => wanted.test(entry))
      .sort();
  } catch {
    return [];
  }
}

function fileAt(path: string, scheduler?: Scheduler): RuleFile {
  const place = { file: path };
  function read(): Uint8Array {
    const stats = tryStat(path);
    if (!stats?.isFile())
      throw new LifeError("usage", "no such rule file", "Check the path.", place);
    if (stats.size > LIMITS.ruleFileBytes) {
      const problem = `the rule file is over the limit of ${LIMITS.ruleFileBytes / 2 ** 20} MB`;
      throw new LifeError("limit", problem, "Check that this is the rule file.", place);
    }
    scheduler?.expectCost(stats.size * WEIGHT_PER_BYTE);
    try {
      return readFileSync(path);
    } catch (error) {
      throw explainIoError(error, "read it", path);
    }
  }
  return { path, read };
}
