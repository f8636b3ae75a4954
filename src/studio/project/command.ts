// Writes a project as the `life run` command, and as the manifest's entry, that make its film.
import { toFlags, toOptions } from "../../app/options/write-settings.js";
import { baseNameOf, parseGeneratedSource, splitFileName } from "../../app/source.js";
import { printableJson, shellQuotedIfNeeded } from "../../core/text.js";
import type { Project } from "./project.js";

export function formatCommand(project: Project): string {
  const { settings, out } = project;
  const flags =
    out === undefined
      ? toFlags(settings)
      : [
          ...toFlags({ ...settings, format: undefined }),
          `--out ${shellQuotedIfNeeded(filmPathOf(project))}`,
        ];
  return ["life run", shellQuotedIfNeeded(argumentOf(project)), ...flags].join(" ");
}

export function formatManifestEntry(project: Project): string {
  const { format = "gif", ...settings } = project.settings;
  const path = filmPathOf(project);
  // A manifest would take braces or a % in the name for a slot. Its own slot keeps them text.
  const out = /[{%]/.test(path) ? `{name}.${format}` : path;
  const entry = { pattern: argumentOf(project), out, ...toOptions(settings) };
  const pairs = Object.entries(entry).map(([key, value]) => `"${key}": ${printableJson(value)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** Gives the path that the command writes. Each of the studio's formats is its own extension. */
export function filmPathOf(project: Project): string {
  const { out, settings } = project;
  return `${out?.replace(/\.\w+$/, "") ?? stemOf(project)}.${settings.format ?? "gif"}`;
}

function stemOf({ pattern = "", files }: Project): string {
  const generated = files.has(pattern) ? undefined : parseGeneratedSource(pattern);
  return (generated ?? splitFileName(baseNameOf(pattern))).stem;
}

/** A file's name that starts with a dash would be taken for a flag. */
function argumentOf({ pattern = "" }: Project): string {
  return pattern.startsWith("-") ? `./${pattern}` : pattern;
}
