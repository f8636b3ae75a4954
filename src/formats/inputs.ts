import { decodeLatin1 } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { Scheduler } from "../core/scheduler.js";
import type { System } from "../core/system.js";
import { readFileHead } from "./common/lines.js";
import type { FileHead, ParsedPattern, ReadContext, Reader } from "./common/reader.js";
import { apgcode } from "./readers/apgcode.js";
import { dblife } from "./readers/dblife.js";
import { life105, life106 } from "./readers/life-1.js";
import { macrocell } from "./readers/macrocell.js";
import { mcell } from "./readers/mcell.js";
import { pbm } from "./readers/pbm.js";
import { isPlaintext, looksLikeDrawnRow, readPlaintext } from "./readers/plaintext.js";
import { rle } from "./readers/rle.js";
import type { TableKind } from "./table/index.js";

/** Splitting text into fields is slower than any other reading. */
const TABLE_WEIGHT_PER_BYTE = 2;

/** `table/` is loaded on demand, because its CSV library would slow every other format's start. */
async function readTable(text: string, kind: TableKind | undefined, context: ReadContext) {
  context.scheduler.expectCost(text.length * TABLE_WEIGHT_PER_BYTE);
  return (await import("./table/index.js")).readTable(text, kind, context.liveMark);
}

/**
 * A table's kind shows only once it is split into fields, so `csv` and `matrix` are used only when
 * the user names them.
 */
function table(kind: TableKind): Reader {
  return {
    recognises: () => false,
    read: async (text, context) => (await readTable(text, kind, context)) ?? notAPattern(text),
  };
}

const cells: Reader = {
  recognises: isPlaintext,
  async read(text, context) {
    const isGeneral = context.liveMark !== undefined || !isPlaintext(readFileHead(text));
    const drawing = isGeneral ? await readTable(text, "cells", context) : undefined;
    return drawing ?? readPlaintext(text, context.isFormatGiven);
  },
};

const png: Reader = {
  recognises: () => false,
  read() {
    throw new LifeError("input", "this is text, not a PNG", "Leave out --input-format.");
  },
};

/** Every input format. The first that recognises a text reads it, and `table/` tries the rest. */
const INPUTS = {
  macrocell,
  mcell,
  rle,
  dblife,
  life106,
  life105,
  cells,
  apgcode,
  pbm,
  png,
  csv: table("csv"),
  matrix: table("matrix"),
} satisfies Record<string, Reader>;

export type InputName = keyof typeof INPUTS;
export const INPUT_NAMES = Object.keys(INPUTS) as InputName[];

/** Undefined for a file that is to be read as text. */
export async function parsePicture(
  bytes: Uint8Array,
  format: InputName | undefined,
  liveMark: string | undefined,
  system: System,
  scheduler: Scheduler,
): Promise<ParsedPattern | undefined> {
  const start = decodeLatin1(bytes, 0, 20);
  if (start.startsWith("\x89PNG") && (format ?? "png") === "png")
    return (await import("./picture/png.js")).readPng(
      bytes,
      liveMark,
      await system.loadZlib(),
      scheduler,
    );
  if (/^P4(\s+\d|\s*#)/.test(start) && (format ?? "pbm") === "pbm")
    return (await import("./picture/binary-pbm.js")).readBinaryPbm(bytes, liveMark, scheduler);
  return undefined;
}

export async function parseText(
  text: string,
  format: InputName | undefined,
  liveMark: string | undefined,
  scheduler: Scheduler,
): Promise<ParsedPattern> {
  const sample = readFileHead(text);
  if (sample.body.length + sample.comments.length === 0) {
    throw new LifeError("input", "the file is empty", "Save or download the pattern again.");
  }
  const context = { isFormatGiven: format !== undefined, liveMark, scheduler };
  if (format) return INPUTS[format].read(text, context);
  const found = readerOf(sample);
  const draft = await (found ? found.read(text, context) : readTable(text, undefined, context));
  if (draft) return draft;
  // It may be plaintext with a typo, and then that reader's error gives the place.
  return looksLikeDrawnRow(sample.body[0]) ? readPlaintext(text, false) : notAPattern(text);
}

export function isRecognised(text: string): boolean {
  return readerOf(readFileHead(text)) !== undefined;
}

function readerOf(sample: FileHead): Reader | undefined {
  return Object.values<Reader>(INPUTS).find((each) => each.recognises(sample));
}

function notAPattern(text: string): never {
  throw new LifeError(
    "input",
    readFileHead(text).body.length === 0
      ? "the file has only comments"
      : "this text is not a pattern",
    `Give RLE, a drawing in two marks, or a table of cells; --input-format ${INPUT_NAMES.join("|")} names one.`,
  );
}
