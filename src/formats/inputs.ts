// Lists the input formats, and chooses the reader for a file from its content.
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

/** Splitting text into fields is slower than any other kind of reading. */
const TABLE_COST_PER_BYTE = 2;

/** `table/` is loaded on demand, because its CSV library would slow every other format's start. */
async function readTable(text: string, kind: TableKind | undefined, context: ReadContext) {
  context.scheduler.expectCost(text.length * TABLE_COST_PER_BYTE);
  return (await import("./table/index.js")).readTable(text, kind, context.liveMark);
}

/**
 * The kind of a table shows only once it has been split into fields. So these readers recognise
 * nothing, and are used only when the user names `csv` or `matrix`.
 */
function createTableReader(kind: TableKind): Reader {
  return {
    recognises: () => false,
    async read(text, context) {
      const parsed = await readTable(text, kind, context);
      if (!parsed) throw notAPattern(text);
      return parsed;
    },
  };
}

/** Standard plaintext has a fast reader of its own. `table/` reads drawings in other characters. */
const cells: Reader = {
  recognises: isPlaintext,
  async read(text, context) {
    const hasOtherMarks = context.liveMark !== undefined || !isPlaintext(readFileHead(text));
    const drawing = hasOtherMarks ? await readTable(text, "cells", context) : undefined;
    return drawing ?? readPlaintext(text, context.isFormatGiven);
  },
};

/** `parsePicture` reads a real PNG. This reader is reached only by text that is called a PNG. */
const png: Reader = {
  recognises: () => false,
  read() {
    throw new LifeError("input", "this is text, not a PNG", "Leave out --input-format.");
  },
};

/**
 * Every input format, by its name for --input-format. The order matters: the first reader that
 * recognises a text reads it. If none does, `table/` tries.
 */
const READERS = {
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
  csv: createTableReader("csv"),
  matrix: createTableReader("matrix"),
} satisfies Record<string, Reader>;

export type InputName = keyof typeof READERS;
export const INPUT_NAMES = Object.keys(READERS) as InputName[];

/** Reads a PNG or a binary PBM. It returns undefined for a file that should be read as text. */
export async function parsePicture(
  bytes: Uint8Array,
  format: InputName | undefined,
  liveMark: string | undefined,
  system: System,
  scheduler: Scheduler,
): Promise<ParsedPattern | undefined> {
  const start = decodeLatin1(bytes, 0, 20);
  if (start.startsWith("\x89PNG") && (format ?? "png") === "png") {
    const { readPng } = await import("./picture/png.js");
    return readPng(bytes, liveMark, await system.loadZlib(), scheduler);
  }
  if (/^P4(\s+\d|\s*#)/.test(start) && (format ?? "pbm") === "pbm") {
    const { readBinaryPbm } = await import("./picture/binary-pbm.js");
    return readBinaryPbm(bytes, liveMark, scheduler);
  }
  return undefined;
}

export async function parseText(
  text: string,
  format: InputName | undefined,
  liveMark: string | undefined,
  scheduler: Scheduler,
): Promise<ParsedPattern> {
  const head = readFileHead(text);
  if (head.body.length + head.comments.length === 0) {
    throw new LifeError("input", "the file is empty", "Save or download the pattern again.");
  }
  const context = { isFormatGiven: format !== undefined, liveMark, scheduler };
  if (format) return READERS[format].read(text, context);
  const reader = findReader(head);
  const parsed = await (reader ? reader.read(text, context) : readTable(text, undefined, context));
  if (parsed) return parsed;
  // The text may be plaintext with a typo, and then that reader's error says where the typo is.
  if (looksLikeDrawnRow(head.body[0])) return readPlaintext(text, false);
  throw notAPattern(text);
}

/** Whether some reader takes the text for its own format. Tables are never recognised. */
export function isRecognised(text: string): boolean {
  return findReader(readFileHead(text)) !== undefined;
}

function findReader(head: FileHead): Reader | undefined {
  return Object.values<Reader>(READERS).find((reader) => reader.recognises(head));
}

function notAPattern(text: string): LifeError {
  const hasOnlyComments = readFileHead(text).body.length === 0;
  return new LifeError(
    "input",
    hasOnlyComments ? "the file has only comments" : "this text is not a pattern",
    `Give RLE, a drawing in two marks, or a table of cells; --input-format ${INPUT_NAMES.join("|")} names one.`,
  );
}
