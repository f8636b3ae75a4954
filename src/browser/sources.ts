// Finds patterns, rule files and fonts in a browser. It has no disk, so the bundled patterns are
// built in, and any other files are given in memory. io/sources.ts is its twin.
import {
  baseNameOf,
  parseGeneratedSource,
  type Source,
  type Sources,
  splitFileName,
} from "../app/source.js";
import { encodeUtf8 } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { RuleFinder } from "../formats/find-rule.js";
import { coloursFileNameOf, RULE_EXTENSIONS, type RuleFile } from "../formats/rule-text.js";

/** The text of each file in patterns/, by its name. .build/bundle.js fills it in. */
declare const BUNDLED_PATTERNS: Record<string, string>;

type Files = ReadonlyMap<string, Uint8Array>;

const bundled = new Map(Object.entries(BUNDLED_PATTERNS));
const NO_FILES = "A browser has no files: fetch the pattern, and pass its bytes to parsePattern.";
const NOT_GIVEN = "Check the name, or add the file.";

/** These are for a program that has given no files. Their errors say how to do without one. */
export const BUNDLED_SOURCES: Sources = {
  ...createSources(new Map()),
  async readFont(file) {
    const remedy = "Fetch it, and give its bytes as the option font.";
    throw new LifeError("usage", "a browser cannot open a font file", remedy, { file });
  },
  ruleFiles: () => ({
    findByName: () => [],
    findByPath(file) {
      const remedy = "Put the rule's text after the pattern's, and pass both to parsePattern.";
      throw new LifeError("usage", "a browser cannot open a rule file", remedy, { file });
    },
  }),
  missingRemedy: NO_FILES,
};

export function createSources(files: Files): Sources {
  return {
    find: (name) => findSource(name, files),
    read: async ({ kind, path }) =>
      kind === "file" ? files.get(path!)! : encodeUtf8(bundled.get(path!)!),
    async readFont(file) {
      if (files.has(file)) return files.get(file)!;
      throw new LifeError("io", "no such font file", NOT_GIVEN, { file });
    },
    ruleFiles: () => createRuleFinder(files),
    bundledNames: () => [...new Set([...bundled.keys()].map((file) => splitFileName(file).stem))],
    missingRemedy: NOT_GIVEN,
  };
}

/** As on a disk, a file wins over any other meaning of its name. */
function findSource(name: string | URL, files: Files): Source {
  if (name instanceof URL) throw new LifeError("usage", `${name.href} is not a pattern`, NO_FILES);
  if (files.has(name))
    return { kind: "file", input: name, path: name, ...splitFileName(baseNameOf(name)) };
  const lowerCase = name.toLowerCase();
  const path = [lowerCase, `${lowerCase}.rle`].find((file) => bundled.has(file));
  if (path) return { kind: "bundled", input: name, path, ...splitFileName(path) };
  return parseGeneratedSource(name) ?? { kind: "missing", input: name, ...splitFileName(name) };
}

/** A rule's name leads to a file of that name in any folder. */
function createRuleFinder(files: Files): RuleFinder {
  const listNamed = (name: string) =>
    [...files.keys()].filter((path) => baseNameOf(path).toLowerCase() === name.toLowerCase());

  function toRuleFile(path: string): RuleFile {
    const coloursName = coloursFileNameOf(baseNameOf(path));
    const [colours] = coloursName ? listNamed(coloursName).map(toRuleFile) : [];
    return { path, read: () => files.get(path)!, colours };
  }
  return {
    findByName: (name) =>
      RULE_EXTENSIONS.flatMap((extension) => listNamed(`${name}.${extension}`)).map((path) => ({
        ...toRuleFile(path),
        isFromGolly: false,
      })),
    findByPath(file) {
      if (files.has(file)) return toRuleFile(file);
      throw new LifeError("usage", "no such rule file", NOT_GIVEN, { file });
    },
  };
}
