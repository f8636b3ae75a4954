// Fades a film's last frames into its first, so that it loops. The frame after the last would be
// wholly the first, so the step across the loop's end is the gentlest of the fade.
import { easeInOut } from "../../plan/camera/views.js";
import type { RgbaFrame, TrueColourFilm } from "../film/film.js";

export function withDissolve(film: TrueColourFilm): TrueColourFilm {
  const { count, dissolveFrames = 0 } = film;
  /** The frame's pixels are changed in place. */
  function fade(frame: RgbaFrame, index: number, first: Uint8Array): RgbaFrame {
    const share = easeInOut(1 - (count - index) / (dissolveFrames + 1));
    if (share > 0) mixInto(frame.rgba, first, share);
    return frame;
  }
  let firstForSeeks: Uint8Array | undefined;
  return {
    ...film,
    frames: {
      async *[Symbol.asyncIterator]() {
        let first: Uint8Array | undefined;
        let index = 0;
        for await (const frame of film.frames)
          yield fade(frame, index++, (first ??= frame.rgba.slice()));
      },
    },
    async frameAt(index) {
      firstForSeeks ??= (await film.frameAt(0)).rgba.slice();
      return fade(await film.frameAt(index), index, firstForSeeks);
    },
  };
}

/** A colour counts for as much as it is opaque, so a transparent pixel darkens nothing. */
function mixInto(rgba: Uint8Array, other: Uint8Array, share: number): void {
  for (let at = 0; at < rgba.length; at += 4) {
    const added = share * other[at + 3]!;
    const alpha = added + (1 - share) * rgba[at + 3]!;
    if (alpha === 0) continue;
    const weight = added / alpha;
    for (let channel = at; channel < at + 3; channel++)
      rgba[channel] = rgba[channel]! + (other[channel]! - rgba[channel]!) * weight + 0.5;
    rgba[at + 3] = alpha + 0.5;
  }
}
