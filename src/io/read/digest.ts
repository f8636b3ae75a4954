import { createHash } from "node:crypto";
import { isLink, tryStat } from "../files/paths.js";
import { readFile } from "./input.js";

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Gives a digest of an image's bytes. A link has none, nor has anything but a regular file. */
export function readImageDigest(path: string): string | undefined {
  if (isLink(path) || !tryStat(path)?.isFile()) return undefined;
  const bytes = Buffer.from(readFile(path));
  // An SVG is text, so git may change its line endings.
  return sha256(/\.svg$/i.test(path) ? bytes.toString().replaceAll("\r\n", "\n") : bytes);
}
