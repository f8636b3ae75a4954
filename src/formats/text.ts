import { legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import Encoding from "encoding-japanese";

const LABELS: Record<string, string> = { UTF16BE: "utf-16be", UTF16LE: "utf-16le" };

/**
 * The one place where a user's bytes become text. The detector is the one that finds UTF-16
 * without a byte order mark: chardet does not look for it, and jschardet misreads one such
 * pattern in six and takes 140 ms to start. It is not asked about UTF-8, since it rejects any
 * that has a control character.
 */
export function textOf(bytes: Uint8Array): string {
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
