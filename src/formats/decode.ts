// Turns a file's bytes into text, and refuses files that are plainly not patterns.
import { legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import Encoding from "encoding-japanese";
import { decodeLatin1 } from "../core/bytes.js";
import { LifeError } from "../core/errors.js";
import { inputTooLarge, LIMITS } from "../core/limits.js";
import type { Scheduler } from "../core/scheduler.js";
import type { System } from "../core/system.js";

/**
 * The cost of reading one byte, for `Scheduler.expectCost`. It is set so that the slowest files
 * that stay on the main thread take under a second.
 */
export const READ_COST_PER_BYTE = 1.5;

/** The detector is slow, and UTF-16 shows within this many bytes. */
const DETECTED_BYTES = 4096;
/** Maps the detector's names for UTF-16 to the decoder's. */
const UTF16_LABELS: Record<string, string> = { UTF16BE: "utf-16be", UTF16LE: "utf-16le" };

const TEXT_REMEDY = "Give a text file: RLE, a drawing in two marks, or a table of cells.";
const PICTURE_REMEDY = "Save it as a PNG or a PBM. Its dark pixels will be the live cells.";

const BINARY_FORMATS: [magic: RegExp, description: string, remedy: string][] = [
  // We can read these two, so they get here only if the user has named another format.
  [/^(\x89PNG|P4\s+[\d#])/, "a picture", "Leave out --input-format."],
  [/^GIF8[79]a/, "a picture in GIF", PICTURE_REMEDY],
  [/^\xff\xd8\xff/, "a picture in JPEG", PICTURE_REMEDY],
  [/^RIFF[^]{4}WEBP/, "a picture in WebP", PICTURE_REMEDY],
  [/^P[23567]\s+[\d#]/, "a Netpbm picture with greys or colours", PICTURE_REMEDY],
  [/^PK\p{Cc}{2}/u, "a zip archive or an Excel workbook", TEXT_REMEDY],
  [/^%PDF/, "a PDF", TEXT_REMEDY],
];

const MARKUP_FORMATS: [start: RegExp, problem: string, remedy: string][] = [
  [/^\{\\rtf/, "this is a rich text (RTF) file", "Save it again as plain text."],
  [
    /^(<!--|<!doctype|<\?xml|<html|<head|<body)/i,
    "this is an HTML page, not a pattern",
    "The download may have failed: fetch the raw file again.",
  ],
];

export async function gunzipIfNeeded(bytes: Uint8Array, system: System): Promise<Uint8Array> {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  if (!isGzip) return bytes;
  const zlib = await system.loadZlib();
  try {
    return await zlib.gunzip(bytes, LIMITS.inputBytes);
  } catch (error) {
    if (error instanceof RangeError) throw inputTooLarge(" once unzipped");
    throw new LifeError("input", "the gzip data is damaged or cut short", "Download it again.");
  }
}

/** Decodes a pattern's file and normalises its line endings. It throws if the file is binary. */
export function decodePatternText(bytes: Uint8Array, scheduler: Scheduler): string {
  scheduler.expectCost(bytes.length * READ_COST_PER_BYTE);
  const start = decodeLatin1(bytes, 0, 12);
  for (const [magic, description, remedy] of BINARY_FORMATS) {
    if (magic.test(start)) throw notText(description, remedy);
  }
  const text = bytesToText(bytes);
  if (text.slice(0, 1000).includes("\0")) throw notText("binary data", TEXT_REMEDY);
  return normaliseLines(text);
}

function notText(description: string, remedy: string): LifeError {
  return new LifeError("input", `this is ${description}, not a pattern`, remedy);
}

/**
 * Decodes UTF-16, UTF-8 or, failing those, Windows-1252. This is the one place where a user's bytes
 * become text.
 *
 * encoding-japanese is used because it detects UTF-16 that has no byte order mark. chardet does not
 * look for that, and jschardet misreads one such pattern in six and takes 140 ms to start. We do
 * not ask it about UTF-8, since it rejects any UTF-8 that has a control character.
 */
export function bytesToText(bytes: Uint8Array): string {
  // Old archives pad a file with zeros, which are no part of its text.
  const unpadded = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  const utf16 =
    UTF16_LABELS[
      String(Encoding.detect(unpadded.subarray(0, DETECTED_BYTES), ["UTF16BE", "UTF16LE"]))
    ];
  if (utf16) return legacyHookDecode(bytes, utf16);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return legacyHookDecode(bytes, "latin1");
  }
}

/**
 * Makes a line feed the separator of all lines, and removes a byte order mark from the start of the
 * text and any line ends or padding from its end. A carriage return just before a line feed stays
 * for the readers to skip, which saves a copy of the text.
 */
export function normaliseLines(text: string): string {
  // DOS editors end a file with Ctrl-Z.
  let end = text.length;
  while (end > 0 && "\x1a\0\r\n".includes(text[end - 1]!)) end--;
  const body = text.slice(text.startsWith("\ufeff") ? 1 : 0, end);
  if (!body.includes("\r")) return body;
  // Python on Windows can end a line with CR CR LF.
  return body.includes("\n") ? body.replace(/\r(?!\r?\n)/g, "\n") : replaceCarriageReturns(body);
}

/**
 * Turns every carriage return into a line feed. This is done a piece at a time, because replacing
 * millions of line ends at once takes twenty times the text's memory.
 */
function replaceCarriageReturns(text: string): string {
  const pieces = text.match(/[^]{1,65536}/g) ?? [];
  return pieces.map((piece) => piece.split("\r").join("\n")).join("");
}

/** Throws for rich text and web pages, which people give by mistake in place of a pattern. */
export function refuseMarkup(text: string): void {
  const start = text.slice(0, 20_000).replaceAll("\r", "").trimStart();
  for (const [opening, problem, remedy] of MARKUP_FORMATS) {
    if (opening.test(start)) throw new LifeError("input", problem, remedy, { line: 1, column: 1 });
  }
}
