// Reads what `life docs` has written, with CommonMark's reference parser as the judge.
import { readdirSync, statSync } from "node:fs";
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
    snapshot: () =>
      readdirSync(space.path("."), { recursive: true, encoding: "utf8" })
        .sort()
        .flatMap((name) => {
          const stats = statSync(space.path(name), { throwIfNoEntry: false });
          return stats?.isFile() ? `${name} ${stats.size} ${stats.mtimeMs}` : [];
        }),
  };
}
