// The paths in a manifest or a Markdown page start from that file's folder, and not the working
// one.
import { delimiter, isAbsolute, join } from "node:path";
import { type Settings, splitRulePath } from "../../app/options/settings.js";
import { parseRulePath } from "../../formats/find-rule.js";

/** Makes the relative paths of rules, added patterns and the font start from `base`. */
export function resolvePaths<Entry extends { rules: string[] | undefined; settings: Settings }>(
  base: string,
  entry: Entry,
): Entry {
  const resolvePath = (path: string) => (isAbsolute(path) ? path : join(base, path));
  const resolveRule = (rule: string) => (parseRulePath(rule) ? resolvePath(rule) : rule);
  const { rule, rulePath, add, font } = splitRulePath(entry.settings, delimiter);
  return {
    ...entry,
    rules: entry.rules?.map(resolveRule),
    settings: {
      ...entry.settings,
      ...(rule && { rule: resolveRule(rule) }),
      ...(rulePath && { rulePath: rulePath.map(resolvePath) }),
      ...(add && { add: add.map((addition) => ({ ...addition, base })) }),
      ...(typeof font === "string" && { font: resolvePath(font) }),
    },
  };
}
