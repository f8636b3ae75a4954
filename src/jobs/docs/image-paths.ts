// Says which files can be a page's images, and finds those that a page refers to.
import { basename, extname, join } from "node:path";
import { unescape } from "node:querystring";
import { type OutputName, OUTPUTS } from "../../encode/outputs.js";
import { canonicalisePath, foldFileName } from "../../io/files/paths.js";
import { decodePart } from "./markdown-page.js";

/** The formats that an <img> can show. */
export const IMAGE_FORMATS: OutputName[] = ["gif", "webp", "apng", "svg", "png", "sheet"];
export const IMAGE_EXTENSIONS = [...new Set(IMAGE_FORMATS.map((name) => OUTPUTS[name].extension))];

/** A whole URL, or a path from the root of a site. */
const ABSOLUTE_LINK = /^(\/|https?:)/;

export function isImagePath(path: string): boolean {
  return IMAGE_EXTENSIONS.includes(extname(path).toLowerCase());
}

/**
 * The images that some pages may use. Any word that could be a path counts, and not only what a
 * parser would call a link, because to keep an image in error does less harm than to remove one.
 */
export class MentionedImages {
  /** By their last names, so that only the few that are asked about are looked up on disk. */
  private readonly paths = new Map<string, string[]>();
  /** There is no telling which file an absolute link means, so it counts for all of its name. */
  private readonly names = new Set<string>();

  /** `text` is all or part of the text of a page in `folder`. */
  add(text: string, folder: string): this {
    // A path in quotes or brackets may have spaces, so each piece is tried whole and as words.
    const pieces = decodePart(text).split(/["()<>=?#\n]/);
    const words = pieces.flatMap((piece) => [piece, ...piece.split(/[\s,']/)]);
    for (const link of new Set(words.filter(isImagePath).map((word) => unescape(word)))) {
      const name = foldFileName(basename(link));
      if (ABSOLUTE_LINK.test(link)) this.names.add(name);
      else if (this.paths.has(name)) this.paths.get(name)!.push(join(folder, link));
      else this.paths.set(name, [join(folder, link)]);
    }
    return this;
  }

  has(path: string): boolean {
    const name = foldFileName(basename(path));
    const isSameFile = (other: string) => canonicalisePath(other) === canonicalisePath(path);
    return this.names.has(name) || (this.paths.get(name) ?? []).some(isSameFile);
  }
}
