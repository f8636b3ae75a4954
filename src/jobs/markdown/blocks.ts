// Pairs each block of a Markdown page with the picture that an earlier run put under it:
//
//     <!-- life glider --seamless -->     the block, which is a comment or a fence
//     <picture>...</picture>              its picture
//     <!-- /life -->                      the end marker
//
// Only one picture may stand between a block and its end marker. Anything else there is the user's,
// and is an error. The text has one character for each byte of the page.
import type { ErrorData } from "../../core/errors.js";
import { findMarkers, type Marker, type Span } from "./markers.js";

export interface Block extends Marker {
  /** The picture that comes directly after the block, if one does. */
  picture?: Span;
  /** A new block has none. Any picture after it is then the user's, or has lost its marker. */
  hasEndMarker: boolean;
  /** What is wrong with its markers. An end marker that has no block is listed for this alone. */
  error?: ErrorData;
}

/** Blank lines, indents and the > of a quote. */
const GAP = /[ \t\r\n>]*/y;
const ATTRIBUTES = String.raw`(?:[^<>"']|"[^"]*"|'[^']*')*`;
const IMG = String.raw`<img\b${ATTRIBUTES}>`;
const SOURCE = String.raw`<source\b${ATTRIBUTES}>`;
/** It also matches a picture that was written by hand, or that a formatter has laid out. */
const PICTURE = new RegExp(
  [
    String.raw`<picture>(?:[\s>]|${SOURCE})*${IMG}[\s>]*</picture>`,
    IMG,
    String.raw`!\[(?:[^\\\]]|\\.)*\]\([^()\r\n]*\)`,
  ].join("|"),
  "y",
);

export function findBlocks(text: string): Block[] {
  const markers = findMarkers(text);
  return markers.flatMap((marker, at): Block | [] => {
    if (marker.kind === "end") {
      if ((markers[at - 1]?.kind ?? "end") !== "end") return [];
      const remedy = "Delete it and its picture, or put the block back.";
      return withError(marker, "this end marker has no block above it", remedy);
    }
    if (!marker.isClosed) {
      const remedy =
        marker.kind === "fence" ? "Put a fence after the pattern." : "End it with -->.";
      return withError(marker, `this ${marker.kind} is never closed`, remedy);
    }
    if (marker.pattern?.trim() === "") {
      const remedy = "Put one in it, or name one in a comment such as <!-- life glider -->.";
      return withError(marker, "this fence holds no pattern", remedy);
    }
    const picture = matchAt(PICTURE, text, skipGap(text, marker.end));
    const next = markers[at + 1];
    const hasEndMarker = next?.kind === "end";
    if (!hasEndMarker || skipGap(text, (picture ?? marker).end) === next.start)
      return { ...marker, picture, hasEndMarker };
    return withError(
      marker,
      `there is more than a picture between this block and the end marker on line ${next.line}`,
      "Move your own text below that marker. If the marker was another block's, delete it and its picture.",
    );
  });
}

function withError(marker: Marker, problem: string, remedy: string): Block {
  return { ...marker, hasEndMarker: false, error: ["input", problem, remedy] };
}

function skipGap(text: string, start: number): number {
  return matchAt(GAP, text, start)!.end;
}

function matchAt(sticky: RegExp, text: string, start: number): Span | undefined {
  sticky.lastIndex = start;
  return sticky.test(text) ? { start, end: sticky.lastIndex } : undefined;
}
