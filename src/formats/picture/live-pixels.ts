// Decides which of a picture's pixels are alive: the dark ones, unless --live-mark says otherwise.
import { areaOf, type Size } from "../../core/geometry.js";
import { quoted } from "../../core/text.js";

// The values that --live-mark may have for a picture. The digits mean what they do in a PBM.
const LIGHT_MARK = /^(white|light|0)$/i;
const DARK_MARK = /^(black|dark|1)$/i;

export function isLightAlive(liveMark: string | undefined): boolean {
  return LIGHT_MARK.test(liveMark ?? "");
}

/** Warns if --live-mark is of no use for a picture, or if the wrong pixels seem to be alive. */
export function livePixelWarnings(
  livePixels: number,
  size: Size,
  liveMark: string | undefined,
): string[] {
  const isLight = isLightAlive(liveMark);
  if (liveMark !== undefined && !isLight && !DARK_MARK.test(liveMark))
    return [
      `a picture's live mark is white or black, not ${quoted(liveMark)}, so the dark pixels are alive`,
    ];
  if (livePixels === 0) {
    const liveShade = isLight ? "light" : "dark";
    const otherShade = isLight ? "dark" : "light";
    const otherMark = isLight ? "black" : "white";
    return [
      `no pixel is both ${liveShade} and opaque; for a ${otherShade} drawing, give --live-mark ${otherMark}`,
    ];
  }
  const liveShare = livePixels / areaOf(size);
  // A picture that is cropped to a tiny pattern, such as a block, is rightly full of live cells.
  if (liveMark !== undefined || liveShare <= 0.5 || areaOf(size) < 9) return [];
  return [
    `${Math.floor(100 * liveShare)}% of the picture is dark, and so alive; for a light drawing on a dark ground, give --live-mark white`,
  ];
}
