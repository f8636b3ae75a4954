// Reads Netpbm's binary bitmap: "P4", a width, a height and one whitespace character, and then a
// bit for each pixel, with 1 for black.
import { decodeLatin1 } from "../../core/bytes.js";
import { LifeError } from "../../core/errors.js";
import { areaOf } from "../../core/geometry.js";
import type { Scheduler } from "../../core/scheduler.js";
import type { ParsedPattern } from "../common/reader.js";
import { bitmapToPattern, bytesPerRow, checkBitmapSize } from "./bitmap.js";
import { isLightAlive } from "./live-pixels.js";

const HEADER = /^P4(?:\s|#.*[\r\n])+(\d+)(?:\s|#.*[\r\n])+(\d+)(?:#.*)?\s/;
const MAX_HEADER_LENGTH = 20_000;

export function readBinaryPbm(
  bytes: Uint8Array,
  liveMark: string | undefined,
  scheduler: Scheduler,
): ParsedPattern {
  const header = HEADER.exec(decodeLatin1(bytes, 0, MAX_HEADER_LENGTH));
  if (!header) {
    const remedy = "A binary PBM starts with P4, its width and its height.";
    throw new LifeError("input", "the PBM has no header", remedy);
  }
  const size = { width: Number(header[1]), height: Number(header[2]) };
  checkBitmapSize(size);
  scheduler.expectCost(areaOf(size));

  const headerLength = header[0].length;
  const dataLength = bytesPerRow(size) * size.height;
  // A program that writes its header as text on Windows ends it with CR LF. The LF could also be
  // the first byte of the pixels, so it is skipped only if the file has a byte to spare.
  const endsInCrLf = header[0].endsWith("\r") && bytes[headerLength] === 0x0a;
  const start = headerLength + (endsInCrLf && bytes.length > headerLength + dataLength ? 1 : 0);
  const end = start + dataLength;
  if (bytes.length < end) {
    const problem = `the PBM is cut short of the ${size.width}x${size.height} pixels that its header gives`;
    throw new LifeError("input", problem, "Save or download it again.");
  }
  const hasMore = decodeLatin1(bytes, end, end + 9).includes("P4");
  const warnings = hasMore ? ["the file holds several pictures, and only the first is read"] : [];
  const black = bytes.subarray(start, end);
  const bits = isLightAlive(liveMark) ? black.map((byte) => ~byte) : black;
  return bitmapToPattern("pbm", { ...size, bits }, liveMark, warnings);
}
