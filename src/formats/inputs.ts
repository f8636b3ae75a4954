import { decodeLatin1 } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import type { Pacer } from "../core/pacer.js";
import type { System } from "../core/system.js";
import { apgcode } from "./apgcode.js";
import { dblife } from "./dblife.js";
import { looksLikeDrawnRow } from "./drawn-row.js";
import { life105 } from "./life105.js";
import { life106 } from "./life106.js";
import { macrocell } from "./macrocell.js";
import { mcell } from "./mcell.js";
import { pbm } from "./pbm.js";
import { isPlaintext, readPlaintext } from "./plaintext.js";
import { sampleOf } from "./reader/lines.js";
import type { Draft, ReadContext, Reader, Sample } from "./reader/reader.js";
import { rle } from "./rle.js";
import type { TableKind } from "./table/index.js";

/** Splitting text into fields is slower than any other reading. */
const TABLE_WEIGHT_PER_BYTE = 2;

/** `table/` is loaded on demand, because its CSV library would slow every other format's start. */
async function readTable(text: string, kind: TableKind | undefined, context: ReadContext) {
  context.pacer.weigh(text.length * TABLE_WEIGHT_PER_BYTE);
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
    const isGeneral = context.liveMark !== undefined || !isPlaintext(sampleOf(text));
    const drawing = isGeneral ? await readTable(text, "cells", context) : undefined;
    return drawing ?? readPlaintext(text, context.isNamed);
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
export async function pictureDraftOf(
  bytes: Uint8Array,
  format: InputName | undefined,
  liveMark: string | undefined,
  system: System,
  pacer: Pacer,
): Promise<Draft | undefined> {
  const start = decodeLatin1(bytes, 0, 20);
  if (start.startsWith("\x89PNG") && (format ?? "png") === "png")
    return (await import("./picture/png.js")).readPng(
      bytes,
      liveMark,
      await system.loadZlib(),
      pacer,
    );
  if (/^P4(\s+\d|\s*#)/.test(start) && (format ?? "pbm") === "pbm")
    return (await import("./picture/binary-pbm.js")).readBinaryPbm(bytes, liveMark, pacer);
  return undefined;
}

export async function draftOf(
  text: string,
  format: InputName | undefined,
  liveMark: string | undefined,
  pacer: Pacer,
): Promise<Draft> {
  const sample = sampleOf(text);
  if (sample.body.length + sample.comments.length === 0) {
    throw new LifeError("input", "the file is empty", "Save or download the pattern again.");
  }
  const context = { isNamed: format !== undefined, liveMark, pacer };
  if (format) return INPUTS[format].read(text, context);
  const found = readerOf(sample);
  const draft = await (found ? found.read(text, context) : readTable(text, undefined, context));
  if (draft) return draft;
  // It may be plaintext with a typo, and then that reader's error gives the place.
  return looksLikeDrawnRow(sample.body[0]) ? readPlaintext(text, false) : notAPattern(text);
}

export function isRecognised(text: string): boolean {
  return readerOf(sampleOf(text)) !== undefined;
}

function readerOf(sample: Sample): Reader | undefined {
  return Object.values<Reader>(INPUTS).find((each) => each.recognises(sample));
}

function notAPattern(text: string): never {
  throw new LifeError(
    "input",
    sampleOf(text).body.length === 0 ? "the file has only comments" : "this text is not a pattern",
    `Give RLE, a drawing in two marks, or a table of cells; --input-format ${INPUT_NAMES.join("|")} names one.`,
  );
}
