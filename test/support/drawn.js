// What the built command draws, decoded. `more` is for words with blanks in them.
import { decodeApng } from "./animations.js";
import { workspace } from "./command.js";
import { decodeGif, decodePng } from "./pictures.js";

const bytesOf = (verb, line, more) =>
  workspace().ok([verb, ...line.split(" "), ...more, "--out", "-"]).stdout;

export const gif = (line, ...more) => decodeGif(bytesOf("run", line, more));
export const png = (line, ...more) => decodePng(bytesOf("run", line, [...more, "--format", "png"]));
export const apng = (line, ...more) =>
  decodeApng(bytesOf("run", line, [...more, "--format", "apng"]));
export const compared = (line, ...more) => decodeGif(bytesOf("compare", line, more));

/** A box of a picture, as rows of colours. */
export function cropOf(picture, { x = 0, y = 0, width, height }) {
  const rowAt = (down) => Array.from({ length: width }, (_, at) => picture.at(x + at, y + down));
  return Array.from({ length: height }, (_, down) => rowAt(down).join());
}
