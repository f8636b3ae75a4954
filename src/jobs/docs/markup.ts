// Writes the markup that shows a block's images, and fits it to the block's place in its page.
import { posix } from "node:path";
import { pathToFileURL } from "node:url";
import { printable } from "../../core/text.js";
import type { Block } from "../markdown/blocks.js";
import type { Edit, MarkdownPage } from "./markdown-page.js";

export const END_MARKER = "<!-- /life -->";

export interface Picture {
  /** The paths of one image, or of a light one and a dark one. */
  images: string[];
  altText: string;
}

/** These could end an attribute, an image or a table's cell, or start a site generator's code. */
const SPECIAL = /[&<>"[\]\\`*_~|{}$]/g;
const NAMED_ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" };

export function placePicture(picture: Picture, block: Block, { text, folder }: MarkdownPage): Edit {
  const { placement, hasEndMarker } = block;
  const markup = writeMarkup(picture, folder, placement.startsWith("html"));
  // The space around an old picture stays, so a formatter that changes it makes nothing stale.
  if (hasEndMarker && block.picture) return { ...block.picture, text: markup };

  const pieces = hasEndMarker ? [markup] : [markup, END_MARKER];
  if (placement.endsWith("inline"))
    return { start: block.end, end: block.end, text: pieces.join("") };
  const lineEnd = block.end + text.slice(block.end).search(/[\r\n]|$/);
  const newline = (/\r\n?|\n/.exec(text.slice(lineEnd)) ?? /\r\n?|\n/.exec(text))?.[0] ?? "\n";
  const indent = findIndent(block, text);
  const blankLine = placement === "paragraph" ? newline + indent.trimEnd() : "";
  const lines = pieces.map((piece) => blankLine + newline + indent + piece);
  return { start: lineEnd, end: lineEnd, text: lines.join("") };
}

/** Gives what a new line must start with, to stay in the block's lists and quotes. */
function findIndent({ start }: Block, text: string): string {
  const lineStart = Math.max(text.lastIndexOf("\n", start), text.lastIndexOf("\r", start)) + 1;
  return (
    text
      .slice(lineStart, start)
      // The only other thing that can come before a block is a byte order mark.
      .replace(/[^ -~\t]/g, "")
      // One space after a > is part of it, and does not count towards a list's indent.
      .replace(/>(?=[^> \t])/g, "> ")
      .replace(/[^>\t]/g, " ")
  );
}

/**
 * The markup is one line. A <picture> alone on its line would start an HTML block, which would take
 * in the user's text as far as the next blank line. Its tags are closed as MDX needs.
 */
function writeMarkup({ images, altText }: Picture, folder: string, isInHtml: boolean): string {
  const [url, darkUrl] = images.map((path) => toRelativeUrl(folder, path));
  const alt = printable(altText).replace(
    SPECIAL,
    (character) => `&${NAMED_ENTITIES[character] ?? `#${character.charCodeAt(0)}`};`,
  );
  const img = `<img src="${url}" alt="${alt}" />`;
  if (darkUrl)
    return `<picture><source media="(prefers-color-scheme: dark)" srcset="${darkUrl}" />${img}</picture>`;
  // Site generators follow the path in a Markdown image, and not that in an <img>.
  return isInHtml ? img : `![${alt}](${url})`;
}

/** All punctuation is escaped, since a colon could make a scheme and a comma would split srcset. */
function toRelativeUrl(folder: string, path: string): string {
  return posix
    .relative(pathToFileURL(folder).pathname, pathToFileURL(path).pathname)
    .replace(/[^\w./%-]/g, (each) => `%${each.charCodeAt(0).toString(16).toUpperCase()}`);
}
