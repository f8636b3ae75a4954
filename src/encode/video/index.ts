// Writes MP4 and WebM, by piping raw frames to ffmpeg.
import type { EncodeContext, ReadableFile, System } from "../../core/system.js";
import { filmSecondsOf } from "../../plan/model/plan.js";
import { checkFrameCount } from "../../plan/model/span.js";
import type { AnyFilm } from "../../render/film/film.js";
import { type Container, CONTAINERS } from "./containers.js";
import { Digest, PLACEHOLDER_DIGEST, readDigest, writeDigest } from "./digest.js";
import { chooseVideoRate } from "./rate.js";
import { paintYuvFrames } from "./yuv.js";

/** These tell a player what the frames' colours are: sRGB, converted by BT.709's matrix. */
const COLOUR_TAGS = [
  // New versions of ffmpeg go by the tags on the frames, and 4.3 only by these options.
  "-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
  "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1",
];

/** ffmpeg is given only pixels and numbers. No text from the user is among its options. */
export async function* encodeVideo(
  container: Container,
  film: AnyFilm,
  context: EncodeContext,
): AsyncGenerator<Uint8Array> {
  const { system } = context;
  const { width, height } = film.size;
  const { rate, countRepeats } = chooseVideoRate(film.timing);
  const remedy = "A video repeats a frame to hold it, so use a shorter --hold or a lower --fps.";
  checkFrameCount(Math.round(filmSecondsOf(film.timing, film.count) * rate), remedy);
  const sha256 = await system.loadSha256();
  const digest = new Digest(film, sha256());
  async function* repeatFrames(): AsyncGenerator<Uint8Array> {
    for await (const frame of paintYuvFrames(film)) {
      digest.add(frame);
      for (let left = countRepeats(frame); left > 0; left--) yield frame.bytes;
    }
  }
  const { options: codecOptions, quality, trueColourQuality } = CONTAINERS[container];
  const options = [
    `-f rawvideo -pixel_format yuv420p -video_size ${width}x${height} -framerate ${rate} -i pipe:0`,
    ...COLOUR_TAGS,
    `-metadata comment=${PLACEHOLDER_DIGEST} -fflags +bitexact`,
    film.isTrueColour ? trueColourQuality : quality,
    codecOptions,
  ].flatMap((line) => line.split(" "));
  yield* system.runFfmpeg(
    options,
    repeatFrames(),
    (draft) => writeDigest(draft, digest.text()),
    context,
  );
}

/** Says whether a file is a complete video of this film. It runs the film, but not ffmpeg. */
export async function isSameVideo(
  container: Container,
  old: ReadableFile,
  film: AnyFilm,
  system: System,
): Promise<boolean> {
  const stored = CONTAINERS[container].isWhole(old) && readDigest(old);
  if (!stored) return false;
  const sha256 = await system.loadSha256();
  const digest = new Digest(film, sha256());
  for await (const frame of paintYuvFrames(film)) digest.add(frame);
  return digest.text() === stored;
}
