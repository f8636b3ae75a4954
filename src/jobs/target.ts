// Works out which format to write, and where, from --out and --format:
//
//     a.webp          one file, in the format of its extension
//     frames/         PNG frames: frames/frame-0001.png, ...
//     f-%03d.png      PNG frames: f-001.png, ...
//     -               standard output, as a GIF unless --format says otherwise
import { basename, dirname, extname, sep } from "node:path";
import { RESERVED_EXTENSIONS } from "../core/compat.js";
import { LifeError } from "../core/errors.js";
import { formatList, quoted } from "../core/text.js";
import { EXTENSIONS, OUTPUT_NAMES, type OutputName, OUTPUTS } from "../encode/outputs.js";
import { isStream, tryStat } from "../io/files/paths.js";
import type { Destination, Numbering } from "../io/write/destination.js";

export interface Target extends Destination {
  format: OutputName;
}

/** How to turn a template, such as gifs/{name}.gif, into a path. */
interface TemplateExpansion {
  /** Fills the slots, such as {name}, in any piece of the template. */
  fillSlots: (piece: string) => string;
  /** Joins a whole relative path to the folder that it starts from. */
  resolvePath?: (path: string) => string;
}

type Expand = (text: string) => string;
const unchanged: Expand = (text) => text;

/**
 * Splits a file name at %d or %03d, into the text before, the number of digits, and the text after.
 * As in printf, %% is a percent sign.
 */
const NUMBER_SLOT = /^((?:%%|.)*?)%(?:0([1-9]\d?))?d(.*)$/s;

/**
 * The format and the numbering are read from `out` before its slots are filled, so that a `%d` or a
 * `.csv` in a pattern's name is only text.
 */
export function resolveTarget(
  out: string,
  givenFormat: OutputName | undefined,
  expansion?: TemplateExpansion,
): Target {
  const { fillSlots = unchanged, resolvePath = unchanged } = expansion ?? {};
  const expand: Expand = (template) => resolvePath(fillSlots(template));
  if (out === "" || out.includes("\0"))
    throw new LifeError(
      "usage",
      "the output has no usable name",
      "Name a file, as in --out life.gif.",
    );
  const format = givenFormat ?? inferFormat(out, expand(out));
  const path = expand(out);
  if (out === "-" && format === "frames") {
    throw new LifeError(
      "usage",
      "PNG frames cannot go to standard output",
      "Give a folder, as in --out frames/.",
    );
  }
  const extension = endsInSeparator(out) ? "" : extname(out).toLowerCase();
  if (RESERVED_EXTENSIONS.includes(extension) && extension !== OUTPUTS[format].extension) {
    const remedy = `End the name in ${OUTPUTS[format].extension}, or drop --format.`;
    throw new LifeError("usage", `--format ${format} does not suit ${quoted(path)}`, remedy);
  }
  if (format === "frames")
    return { format, path, numbering: parseNumbering(out, fillSlots, expand) };
  if (endsInSeparator(out))
    throw new LifeError(
      "usage",
      `${quoted(path)} is a folder, and ${format} is one file`,
      "Name the file too.",
    );
  return { format, path };
}

export function defaultOutputPath(stem: string, format: OutputName = "gif"): string {
  return format === "frames" ? `${stem}/` : stem + OUTPUTS[format].extension;
}

/** `out` is the name as it was given, and `path` is the same with its slots filled. */
function inferFormat(out: string, path: string): OutputName {
  if (out === "-") return "gif";
  if (endsInSeparator(out)) return "frames";
  const extension = extname(out).toLowerCase();
  if (extension === ".png" && matchNumberSlot(out)) return "frames";
  const format = OUTPUT_NAMES.find((name) => OUTPUTS[name].extension === extension);
  if (!RESERVED_EXTENSIONS.includes(extension) && tryStat(path)?.isDirectory()) return "frames";
  if (format) return format;
  if (isStream(path)) return "gif";
  const remedy = `End it in ${formatList(EXTENSIONS, "or")}, or in / for PNG frames, or give --format.`;
  throw new LifeError("usage", `the output ${quoted(path)} names no known format`, remedy);
}

function matchNumberSlot(out: string): RegExpExecArray | null {
  if (endsInSeparator(out)) return null;
  const name = basename(out);
  // The test is made without the escaped percent signs, so that "%%d" is not taken for a slot.
  return NUMBER_SLOT.test(name.replaceAll("%%", "")) ? NUMBER_SLOT.exec(name) : null;
}

function parseNumbering(out: string, fillSlots: Expand, expand: Expand): Numbering {
  const slot = matchNumberSlot(out);
  if (slot) {
    const toText = (piece: string) => fillSlots(piece.replaceAll("%%", "%"));
    return {
      folder: expand(dirname(out)),
      prefix: toText(slot[1]!),
      digits: Number(slot[2] ?? 1),
      suffix: toText(slot[3]!),
    };
  }
  if (!endsInSeparator(out) && extname(out).toLowerCase() === ".png") {
    throw new LifeError(
      "usage",
      `${quoted(expand(out))} has no place for a frame's number`,
      "Write it as in f-%03d.png, or give a folder.",
    );
  }
  return { folder: expand(out), prefix: "frame-", digits: 4, suffix: ".png" };
}

function endsInSeparator(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep);
}
