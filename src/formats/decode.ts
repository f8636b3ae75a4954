import { legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import Encoding from "encoding-japanese";
import { decodeLatin1 } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { inputTooLarge, LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import type { System } from "../core/system.js";

const LABELS: Record<string, string> = { UTF16BE: "utf-16be", UTF16LE: "utf-16le" };

/**
 * The one place where a user's bytes become text. The detector is the one that finds UTF-16
 * without a byte order mark: chardet does not look for it, and jschardet misreads one such
 * pattern in six and takes 140 ms to start. It is not asked about UTF-8, since it rejects any
 * that has a control character.
 */
export function bytesToText(bytes: Uint8Array): string {
  // Old archives pad a file with zeros, which are no part of its text.
  const unpadded = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  const wide = LABELS[String(Encoding.detect(unpadded, ["UTF16BE", "UTF16LE"]))];
  if (wide) return legacyHookDecode(bytes, wide);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return legacyHookDecode(bytes, "latin1");
  }
}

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

/** For `Scheduler.weigh`. The slowest files that stay on the main thread then take under a second. */
export const READ_COST_PER_BYTE = 1.5;

/** Decodes a file to text whose lines all end in a line feed. */
export function decodePatternText(bytes: Uint8Array, scheduler: Scheduler): string {
  scheduler.expectCost(bytes.length * READ_COST_PER_BYTE);
  const start = decodeLatin1(bytes, 0, 12);
  const [, known, remedy = AS_TEXT] = NOT_TEXT.find(([magic]) => magic.test(start)) ?? [];
  const text = known ? "" : bytesToText(bytes);
  if (known || text.slice(0, 1000).includes("\0"))
    throw new LifeError("input", `this is ${known ?? "binary data"}, not a pattern`, remedy);
  return normaliseLines(text);
}

export function normaliseLines(text: string): string {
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

export async function gunzipIfNeeded(bytes: Uint8Array, system: System): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const zlib = await system.loadZlib();
  try {
    return await zlib.gunzip(bytes, LIMITS.inputBytes);
  } catch (error) {
    if (error instanceof RangeError) throw inputTooLarge(" once unzipped");
    throw new LifeError("input", "the gzip data is damaged or cut short", "Download it again.");
  }
}

/** What people hand over by mistake. */
const FOREIGN: [start: RegExp, problem: string, remedy: string][] = [
  [/^\{\\rtf/, "this is a rich text (RTF) file", "Save it again as plain text."],
  [
    /^(<!--|<!doctype|<\?xml|<html|<head|<body)/i,
    "this is an HTML page, not a pattern",
    "The download may have failed: fetch the raw file again.",
  ],
];

export function refuseMarkup(text: string): void {
  const start = text.slice(0, 20_000).replaceAll("\r", "").trimStart();
  const found = FOREIGN.find(([pattern]) => pattern.test(start));
  if (found) throw new LifeError("input", found[1], found[2], { line: 1, column: 1 });
}
