// Finds Golly's rule files on disk, by their path or by the name of their rule.
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve, sep } from "node:path";
import { LifeError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { RuleFinder } from "../../formats/find-rule.js";
import {
  coloursFileNameOf,
  RULE_EXTENSIONS,
  RULE_FILE_NAME,
  type RuleFile,
} from "../../formats/rule-text.js";
import { tryStat } from "../files/paths.js";
import { explainIoError } from "../files/system-errors.js";

/** A rule file is split into words, which is slower than reading a pattern. */
const COST_PER_BYTE = 4;
/** A folder that changed within this time could change again and keep its timestamp. */
const COARSEST_TIMESTAMP_MS = 2000;

/** The names of the rule files in each folder that has been searched, by its absolute path. */
const cachedNames = new Map<string, { changedAt: number; entries: string[] }>();

/** A name is looked for in `folders`, then in those of LIFE_RULE_PATH, and then in Golly's own. */
export function createRuleFinder(folders: string[], scheduler?: Scheduler): RuleFinder {
  let nearFolders = folders;
  const withColours = (file: RuleFile, folder: string): RuleFile => {
    const name = coloursFileNameOf(basename(file.path));
    return name ? { ...file, colours: findInFolder(folder, name, scheduler) } : file;
  };
  return {
    findByPath(path) {
      // A file of colours that this rule shares with others lies beside it, and is found by name.
      nearFolders = [dirname(path), ...folders];
      return withColours(toRuleFile(path, scheduler), dirname(path));
    },
    findByName(name) {
      const userFolders = [...nearFolders, ...(process.env.LIFE_RULE_PATH?.split(delimiter) ?? [])];
      const searchPath = [
        ...userFolders.filter(Boolean).map((folder) => ({ folder, isFromGolly: false })),
        ...listGollyFolders().map((folder) => ({ folder, isFromGolly: true })),
      ];
      return RULE_EXTENSIONS.flatMap((extension) =>
        searchPath.flatMap(({ folder, isFromGolly }) => {
          const file = findInFolder(folder, `${name}.${extension}`, scheduler);
          return file ? [{ ...withColours(file, folder), isFromGolly }] : [];
        }),
      );
    },
  };
}

/** Lists the user's own Golly folder on Linux, macOS and Windows, and then the installed ones. */
function listGollyFolders(): string[] {
  const homes = [
    ".golly",
    ".local/share/golly",
    "Library/Application Support/Golly",
    "AppData/Roaming/Golly",
  ];
  const applications = listMatchingNames("/Applications", /^golly/i);
  return [
    ...homes.map((folder) => join(homedir(), folder)),
    "/usr/local/share/golly",
    "/usr/share/golly",
    ...applications.map((name) => join("/Applications", name)),
  ].map((folder) => join(folder, "Rules"));
}

/**
 * The wanted name may come from an untrusted pattern. It is only compared with the folder's
 * entries, so it can never act as a path. Case is ignored, but an exact match comes first.
 */
function findInFolder(folder: string, wanted: string, scheduler?: Scheduler): RuleFile | undefined {
  const matches = listRuleFileNames(folder).filter(
    (entry) => entry.toLowerCase() === wanted.toLowerCase(),
  );
  const entry = matches.includes(wanted) ? wanted : matches[0];
  const path = entry && join(folder, entry);
  if (!path || !tryStat(path)?.isFile()) return undefined;
  if (realpathSync(path).startsWith(join(realpathSync(folder), sep)))
    return toRuleFile(path, scheduler);
  const read = () => {
    const remedy = "If you trust it, give it with --rule FILE.rule.";
    throw new LifeError("input", "this link leads out of its folder", remedy, { file: path });
  };
  return { path, read };
}

/**
 * Each job of a batch looks in its pattern's folder, which may hold thousands of files. So the
 * names are cached until the folder changes.
 */
function listRuleFileNames(folder: string): string[] {
  const stats = tryStat(folder);
  if (!stats) return [];
  const key = resolve(folder);
  const cached = cachedNames.get(key);
  if (cached?.changedAt === stats.ctimeMs) return cached.entries;
  const entries = listMatchingNames(folder, RULE_FILE_NAME);
  if (Date.now() - stats.ctimeMs > COARSEST_TIMESTAMP_MS)
    cachedNames.set(key, { changedAt: stats.ctimeMs, entries });
  return entries;
}

function listMatchingNames(folder: string, wanted: RegExp): string[] {
  try {
    return readdirSync(folder)
      .filter((entry) => wanted.test(entry))
      .sort();
  } catch {
    return [];
  }
}

/** The file is not touched until its `read` is called. */
function toRuleFile(path: string, scheduler?: Scheduler): RuleFile {
  const place = { file: path };
  function read(): Uint8Array {
    const stats = tryStat(path);
    if (!stats?.isFile())
      throw new LifeError("usage", "no such rule file", "Check the path.", place);
    if (stats.size > LIMITS.ruleFileBytes) {
      const problem = `the rule file is over the limit of ${LIMITS.ruleFileBytes / 2 ** 20} MB`;
      throw new LifeError("limit", problem, "Check that this is the rule file.", place);
    }
    scheduler?.expectCost(stats.size * COST_PER_BYTE);
    try {
      return readFileSync(path);
    } catch (error) {
      throw explainIoError(error, "read it", path);
    }
  }
  return { path, read };
}
