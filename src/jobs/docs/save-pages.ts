// Puts each block's picture in its page, and saves the pages that this changes.
import type { Stamps } from "../../io/files/stamps.js";
import type { Block } from "../markdown/blocks.js";
import type { BlockResult } from "../markdown/render-block.js";
import type { Edit, MarkdownPage } from "./markdown-page.js";
import { placePicture } from "./markup.js";
import { imagePathsOf } from "./plan-block.js";
import type { PlannedPage } from "./plan-pages.js";
import { type DocsSummary, summarisePage, withFailure } from "./summary.js";

/** Under --check nothing is saved, and it returns the stale pages as they would have been. */
export function* savePages(
  pages: PlannedPage[],
  results: Map<string, BlockResult>,
  check: boolean,
  stamps: Stamps,
): Generator<DocsSummary, MarkdownPage[]> {
  const unsaved: MarkdownPage[] = [];
  for (const { page, blocks, planned } of pages) {
    // A block that failed gets no edit, and so keeps its old picture.
    const edits = new Map<Block, Edit>();
    for (const each of planned) {
      const { failure, altText } = results.get(each.key)!;
      if (failure) continue;
      const picture = { images: imagePathsOf(each), altText: each.alt ?? altText! };
      edits.set(each.block, placePicture(picture, each.block, page));
    }
    if (edits.size === 0) continue;

    const updated = page.withEdits([...edits.values()]);
    const status = updated.text === page.text ? "unchanged" : check ? "stale" : "written";
    const summary = summarisePage(page.path, status);
    try {
      if (status === "stale") unsaved.push(updated);
      if (status === "written") {
        updated.saveOver(page);
        stamps.renew(page.path);
        summary.warnings = findMovedFailures(page, blocks, edits);
      }
      yield summary;
    } catch (error) {
      yield withFailure(summary, error);
    }
  }
  return unsaved;
}

/**
 * An error has given a block's line in the page as it was read, and new pictures may have moved it.
 */
function findMovedFailures(page: MarkdownPage, blocks: Block[], edits: Map<Block, Edit>): string[] {
  const countLines = (text: string) => text.split(/\r\n?|\n/).length;
  let added = 0;
  return blocks.flatMap((block) => {
    const edit = edits.get(block);
    if (edit) added += countLines(edit.text) - countLines(page.text.slice(edit.start, edit.end));
    if (edit || added === 0) return [];
    return `the block that failed on line ${block.line} is now on line ${block.line + added}`;
  });
}
