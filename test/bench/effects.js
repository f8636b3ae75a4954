// The section on video and WebP: a video beside ffmpeg alone, and a WebP beside its GIF.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SHOWCASE } from "../support/showcase.js";
import {
  folder,
  life,
  ms,
  needs,
  peakMegabytes,
  printTable,
  run,
  times,
  timeSideBySide,
} from "./measure.js";
import { hasShowcase } from "./showcase.js";

const ZOOM = "--camera zoom-out --duration 10 --fps 30 --size 1920x1080 --theme dark";

/** Runs a video's command once, and gives the command that has ffmpeg alone encode those frames. */
function recordFfmpeg(command) {
  const recorder = join(folder, "recorder");
  const script = '#!/bin/sh\nprintf "%s\\n" "$@" >options\ntee frames.yuv | ffmpeg "$@"\n';
  writeFileSync(recorder, script, { mode: 0o755 });
  run(["env", `LIFE_FFMPEG=${recorder}`, ...command]);
  const options = readFileSync(join(folder, "options"), "utf8").trim().split("\n").slice(0, -1);
  return ["ffmpeg", ...options.map((word) => word.replace("pipe:0", "frames.yuv")), "alone.mp4"];
}

function compareWith(work, command, peer, peerCommand, rounds) {
  const [time, peerTime] = timeSideBySide([command, peerCommand], rounds);
  return {
    work,
    life: ms(time),
    beside: peer,
    "its time": ms(peerTime),
    ratio: times(time / peerTime),
    peak: `${peakMegabytes(command)} MB`,
  };
}

export function effects() {
  const [webp, gif] = ["webp", "gif"].map((name) => life(`run acorn --auto --out out/a.${name}`));
  const rows = [compareWith("acorn --auto, as WebP", webp, "the GIF", gif, 15)];
  const videos = { "Turing machine": ZOOM, "with --smooth --glow": `${ZOOM} --smooth --glow` };
  for (const [work, options] of hasShowcase() && needs("ffmpeg") ? Object.entries(videos) : []) {
    const command = life(`run ${options} --out out/a.mp4`, join(SHOWCASE, "turingmachine.rle"));
    rows.push(compareWith(work, command, "ffmpeg alone", recordFfmpeg(command), 7));
  }
  printTable("Video and WebP", rows);
}
