// Reads what `life docs` has written, with CommonMark's reference parser as the judge.
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { HtmlRenderer, Parser } from "commonmark";
import { workspace } from "./command.js";

/** A film that is quick to make. */
export const SMALL = "--seamless --size 60";
export const block = (command) => `<!-- life ${command} -->\n`;

export const toHtml = (markdown) => new HtmlRenderer().render(new Parser().parse(markdown));

/** A workspace that can also say what a page shows, and edit it. */
export function site(files) {
  const space = workspace(files);
  const attributes = (page, pattern) =>
    Array.from(toHtml(space.text(page)).matchAll(pattern), (match) => match[1]);
  return {
    ...space,
    imagesOf: (page) => attributes(page, / src(?:set)?="([^"]*)"/g).map(decodeURIComponent),
    altsOf: (page) => attributes(page, /<img [^>]*alt="([^"]*)"/g),
    edit: (page, from, to) => space.write(page, space.text(page).replace(from, to)),
    /** Every file's name, size and time, to show that a run wrote nothing. */
    snapshot: () => listFiles(space.path(".")).sort((a, b) => (a < b ? -1 : 1)),
  };
}

/** It follows no link. */
function listFiles(root, folder = "") {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = join(folder, entry.name);
    if (entry.isDirectory()) return listFiles(root, name);
    const { size, mtimeMs } = lstatSync(join(root, name));
    return `${name} ${size} ${mtimeMs}`;
  });
}
