import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import Encoding from "encoding-japanese";

const LABELS = { UTF16BE: "utf-16be", UTF16LE: "utf-16le", UTF8: "utf-8", false: "latin1" };

/**
 * The one place where a user's bytes become text. The detector is the one that finds UTF-16
 * without a byte order mark: chardet does not look for it, and jschardet misreads one such
 * pattern in six and takes 140 ms to start.
 */
export function textOf(bytes: Uint8Array): string {
  // Old archives pad a file with zeros, which are no part of its text.
  const unpadded = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  const found = Encoding.detect(unpadded, ["UTF16BE", "UTF16LE", "UTF8"]);
  return legacyHookDecode(bytes, LABELS[found as keyof typeof LABELS]);
}
