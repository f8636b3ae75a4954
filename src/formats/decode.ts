import { decodeLatin1 } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { inputTooLarge, LIMITS } from "../core/limits.js";
import type { Pacer } from "../core/pacer.js";
import type { System } from "../core/system.js";
import { textOf } from "./text.js";

const AS_TEXT = "Give a text file: RLE, a drawing in two marks, or a table of cells.";
const AS_PNG = "Save it as a PNG or a PBM. Its dark pixels will be the live cells.";

const NOT_TEXT: [magic: RegExp, what: string, remedy: string][] = [
  [/^(\x89PNG|P4\s+[\d#])/, "a picture", "Leave out --input-format."],
  [/^GIF8[79]a/, "a picture in GIF", AS_PNG],
  [/^\xff\xd8\xff/, "a picture in JPEG", AS_PNG],
  [/^RIFF[^]{4}WEBP/, "a picture in WebP", AS_PNG],
  [/^P[23567]\s+[\d#]/, "a Netpbm picture with greys or colours", AS_PNG],
  [/^PK\p{Cc}{2}/u, "a zip archive or an Excel workbook", AS_TEXT],
  [/^%PDF/, "a PDF", AS_TEXT],
];

/** For `Pacer.weigh`. The slowest files that stay on the main thread then take under a second. */
export const WEIGHT_PER_BYTE = 1.5;

/** Decodes a file to text whose lines all end in a line feed. */
export function decodeText(bytes: Uint8Array, pacer: Pacer): string {
  pacer.weigh(bytes.length * WEIGHT_PER_BYTE);
  const start = decodeLatin1(bytes, 0, 12);
  const [, known, remedy = AS_TEXT] = NOT_TEXT.find(([magic]) => magic.test(start)) ?? [];
  const text = known ? "" : textOf(bytes);
  if (known || text.slice(0, 1000).includes("\0"))
    throw new LifeError("input", `this is ${known ?? "binary data"}, not a pattern`, remedy);
  return tidyLines(text);
}

export function tidyLines(text: string): string {
  // DOS editors end a file with Ctrl-Z, and Python on Windows can end a line with CR CR LF.
  let end = text.length;
  while (end > 0 && "\x1a\0\r\n".includes(text[end - 1]!)) end--;
  const body = text.slice(text.startsWith("\ufeff") ? 1 : 0, end);
  if (!body.includes("\r")) return body;
  // A CR before a line feed stays for the readers to pass over, which saves a copy of the text.
  return body.includes("\n") ? body.replace(/\r(?!\r?\n)/g, "\n") : withFeeds(body);
}

/**
 * Turns each CR into a line feed. In pieces, because one replacement of millions of line ends takes
 * twenty times the text's memory.
 */
function withFeeds(text: string): string {
  const pieces = text.match(/[^]{1,65536}/g) ?? [];
  return pieces.map((piece) => piece.split("\r").join("\n")).join("");
}

export async function unzipped(bytes: Uint8Array, system: System): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const zlib = await system.loadZlib();
  try {
    return await zlib.gunzip(bytes, LIMITS.inputBytes);
  } catch (error) {
    if (error instanceof RangeError) throw inputTooLarge(" once unzipped");
    throw new LifeError("input", "the gzip data is damaged or cut short", "Download it again.");
  }
}
