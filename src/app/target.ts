import { readdirSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { LifeError } from "../core/errors.js";
import { quoted } from "../core/text.js";
import { FORMAT_NAMES, type FormatName, OUTPUTS } from "../encode/outputs.js";
import { isStream, realPathOf } from "../io/same-file.js";
import { statOf } from "../io/stat.js";

/** A PNG sequence's files: the prefix, a number of at least `digits` digits, and the suffix. */
export interface Numbering {
  folder: string;
  prefix: string;
  digits: number;
  suffix: string;
}

export interface Target {
  format: FormatName;
  /** `-` is standard output. */
  path: string;
  numbering?: Numbering;
}

/** How a template becomes a path. */
export interface Expansion {
  /** Puts an input's name into any piece of it. */
  fill: (piece: string) => string;
  /** Says where a whole path starts from. */
  placed?: (path: string) => string;
}

type Expand = Expansion["fill"];
const asWritten: Expand = (text) => text;

const NUMBER_SLOT = /^((?:%%|.)*?)%(?:0([1-9]\d?))?d(.*)$/s;

/**
 * What `--out` and `--format` mean together. The path is understood before it is expanded, so
 * that a `%d` or a `.csv` in a pattern's name is only text.
 */
export function targetOf(
  out: string,
  chosen: FormatName | undefined,
  expansion?: Expansion,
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
  const isOthers = FORMAT_NAMES.some((name) => OUTPUTS[name].extension === extension);
  if (isOthers && extension !== OUTPUTS[format].extension) {
    const remedy = `End the name in ${OUTPUTS[format].extension}, or drop --format.`;
    throw usage(`--format ${format} does not suit ${quoted(path)}`, remedy);
  }
  if (format === "frames") return { format, path, numbering: numberingOf(out, fill, pathOf) };
  if (endsInSeparator(out))
    throw usage(`${quoted(path)} is a folder, and ${format} is one file`, "Name the file too.");
  return { format, path };
}

export function defaultOut(stem: string, format: FormatName = "gif"): string {
  return format === "frames" ? `${stem}/` : stem + OUTPUTS[format].extension;
}

function frameName({ prefix, digits, suffix }: Numbering, number: number): string {
  return prefix + String(number).padStart(digits, "0") + suffix;
}

export function framePath(numbering: Numbering, number: number): string {
  return join(numbering.folder, frameName(numbering, number));
}

/** The number that a file has in the sequence, if its name is exactly one of the sequence's. */
export function frameNumber(numbering: Numbering, name: string): number | undefined {
  const number = Number(name.slice(numbering.prefix.length, name.length - numbering.suffix.length));
  return Number.isInteger(number) && number > 0 && frameName(numbering, number) === name
    ? number
    : undefined;
}

/** The numbers of the sequence's files that exist. */
export function framesOnDisk(numbering: Numbering): number[] {
  try {
    return readdirSync(realPathOf(dirname(framePath(numbering, 1))), { withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .flatMap((entry) => frameNumber(numbering, entry.name) ?? []);
  } catch {
    // The folder is yet to be made, or writing to it will say what is wrong.
    return [];
  }
}

function formatOf(out: string, path: string): FormatName {
  if (out === "-") return "gif";
  if (endsInSeparator(out)) return "frames";
  const extension = extname(out).toLowerCase();
  if (extension === ".png" && slotIn(out)) return "frames";
  const format = FORMAT_NAMES.find((name) => OUTPUTS[name].extension === extension);
  if (format) return format;
  if (statOf(path)?.isDirectory()) return "frames";
  if (isStream(path)) return "gif";
  const forVideo = /\.(mp4|webm|webp|mov)$/.test(extension)
    ? " For video, give the GIF to ffmpeg."
    : "";
  const remedy = `End it in .gif, .png, .csv or .rle, or in / for PNG frames, or give --format.${forVideo}`;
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
