import { basename, dirname, extname, sep } from "node:path";
import { LifeError } from "../core/errors.js";
import { formatList, quoted } from "../core/text.js";
import { EXTENSIONS, OUTPUT_NAMES, type OutputName, OUTPUTS } from "../encode/outputs.js";
import { isStream, tryStat } from "../io/files/paths.js";
import type { Destination, Numbering } from "../io/write/destination.js";

export interface Target extends Destination {
  format: OutputName;
}

/** How a template becomes a path. */
export interface TemplateExpansion {
  /** Fills the slots, such as {name}, in any piece of the template. */
  fill: (piece: string) => string;
  /** Puts a whole relative path below the folder that it starts from. */
  placed?: (path: string) => string;
}

type Expand = TemplateExpansion["fill"];
const asWritten: Expand = (text) => text;

/**
 * These endings are refused with another --format, and on a folder. Add none:
 * `--out a.webp --format gif` has always worked.
 */
const RESERVED_EXTENSIONS = [".gif", ".png", ".csv", ".rle"];

const NUMBER_SLOT = /^((?:%%|.)*?)%(?:0([1-9]\d?))?d(.*)$/s;

/**
 * What `--out` and `--format` mean together. The path is understood before it is expanded, so
 * that a `%d` or a `.csv` in a pattern's name is only text.
 */
export function resolveTarget(
  out: string,
  chosen: OutputName | undefined,
  expansion?: TemplateExpansion,
): Target {
  const { fill = asWritten, placed = asWritten } = expansion ?? {};
  const pathOf: Expand = (template) => placed(fill(template));
  if (out === "" || out.includes("\0"))
    throw usage("the output has no usable name", "Name a file, as in --out life.gif.");
  const format = chosen ?? formatOf(out, pathOf(out));
  const path = pathOf(out);
  if (out === "-" && format === "frames") {
    throw usage("PNG frames cannot go to standard output", "Give a folder, as in --out frames/.");
  }
  const extension = endsInSeparator(out) ? "" : extname(out).toLowerCase();
  if (RESERVED_EXTENSIONS.includes(extension) && extension !== OUTPUTS[format].extension) {
    const remedy = `End the name in ${OUTPUTS[format].extension}, or drop --format.`;
    throw usage(`--format ${format} does not suit ${quoted(path)}`, remedy);
  }
  if (format === "frames") return { format, path, numbering: numberingOf(out, fill, pathOf) };
  if (endsInSeparator(out))
    throw usage(`${quoted(path)} is a folder, and ${format} is one file`, "Name the file too.");
  return { format, path };
}

export function defaultOutputPath(stem: string, format: OutputName = "gif"): string {
  return format === "frames" ? `${stem}/` : stem + OUTPUTS[format].extension;
}

function formatOf(out: string, path: string): OutputName {
  if (out === "-") return "gif";
  if (endsInSeparator(out)) return "frames";
  const extension = extname(out).toLowerCase();
  if (extension === ".png" && slotIn(out)) return "frames";
  const format = OUTPUT_NAMES.find((name) => OUTPUTS[name].extension === extension);
  if (!RESERVED_EXTENSIONS.includes(extension) && tryStat(path)?.isDirectory()) return "frames";
  if (format) return format;
  if (isStream(path)) return "gif";
  const remedy = `End it in ${formatList(EXTENSIONS, "or")}, or in / for PNG frames, or give --format.`;
  throw usage(`the output ${quoted(path)} names no known format`, remedy);
}

function slotIn(out: string): RegExpExecArray | null {
  const name = basename(out);
  return endsInSeparator(out) || !NUMBER_SLOT.test(name.replaceAll("%%", ""))
    ? null
    : NUMBER_SLOT.exec(name);
}

function numberingOf(out: string, fill: Expand, pathOf: Expand): Numbering {
  const slot = slotIn(out);
  if (slot) {
    const text = (piece: string) => fill(piece.replaceAll("%%", "%"));
    return {
      folder: pathOf(dirname(out)),
      prefix: text(slot[1]!),
      digits: Number(slot[2] ?? 1),
      suffix: text(slot[3]!),
    };
  }
  if (!endsInSeparator(out) && extname(out).toLowerCase() === ".png") {
    throw usage(
      `${quoted(pathOf(out))} has no place for a frame's number`,
      "Write it as in f-%03d.png, or give a folder.",
    );
  }
  return { folder: pathOf(out), prefix: "frame-", digits: 4, suffix: ".png" };
}

function endsInSeparator(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep);
}

function usage(problem: string, remedy: string): LifeError {
  return new LifeError("usage", problem, remedy);
}
