import { chmodSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { render, renderToFile } from "../../dist/lib/index.js";
import { fixture, workspace } from "../support/command.js";
import { decodeGif } from "../support/pictures.js";
import { has, outputOf } from "../support/programs.js";

function probe(path) {
  const words = ["-v", "error", "-show_streams", "-show_format", "-of", "json", path];
  const { streams, format } = JSON.parse(outputOf("ffprobe", words));
  return { ...streams[0], seconds: Number(format.duration) };
}

/** Decodes a video's frames to RGB, going by the colour tags in the file. */
function decodeFrames(path, { width, height }) {
  const how = "-sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo -".split(" ");
  const bytes = outputOf("ffmpeg", ["-i", path, ...how]);
  const length = 3 * width * height;
  return Array.from({ length: bytes.length / length }, (_, at) => {
    const colourAt = (x, y) => bytes.subarray(at * length + 3 * (y * width + x)).subarray(0, 3);
    return { colourAt };
  });
}

const distance = (rgb, hex) =>
  Math.max(...Buffer.from(hex.slice(1), "hex").map((part, at) => Math.abs(part - rgb[at])));

/** Makes a workspace with a script that takes ffmpeg's place, and a temporary folder to watch. */
function withProgram(script, files) {
  const space = workspace({ program: `#!/bin/sh\n${script}\n`, ...files });
  chmodSync(space.path("program"), 0o755);
  mkdirSync(space.path("tmp"));
  const env = { LIFE_FFMPEG: space.path("program"), TMPDIR: space.path("tmp") };
  const run = (line) => space.shell(`LIFE_FFMPEG=./program TMPDIR=tmp life ${line}`);
  return { space, env, run };
}

describe.skipIf(!has("ffmpeg", "ffprobe")).each([
  ["mp4", "h264"],
  ["webm", "vp9"],
])("%s", (format, codec) => {
  const out = `a.${format}`;

  test("has the GIF's cells and colours, its holds, and even sides", () => {
    const space = workspace();
    const line =
      "run glider --grid 6 --cell 16 --margin 8 --no-label --ticks 4 --background navy --alive tomato";
    expect(space.summaries(`${line} --hold-first 0.25 --hold 0.5 --out ${out}`)).toMatchObject([
      { frames: 4, width: 114, height: 114 },
    ]);
    const gif = decodeGif(space.ok(`${line} --out -`).stdout);
    const video = probe(space.path(out));
    expect(gif.width).toBe(113);
    expect(video).toMatchObject({
      codec_name: codec,
      pix_fmt: "yuv420p",
      width: 114,
      height: 114,
      color_range: "tv",
      color_space: "bt709",
      color_primaries: "bt709",
      color_transfer: "iec61966-2-1",
      seconds: 1.15,
    });
    const ticks = [7, 2, 2, 12].flatMap((repeats, tick) => Array(repeats).fill(gif.frames[tick]));
    const frames = decodeFrames(space.path(out), video);
    expect(frames).toHaveLength(ticks.length);
    for (const [at, { colourAt }] of frames.entries()) {
      const errors = Array.from({ length: 36 }, (_, cell) => {
        const x = 16 + 16 * (cell % 6);
        const y = 16 + 16 * Math.floor(cell / 6);
        return distance(colourAt(x, y), ticks[at].at(x, y));
      });
      expect(Math.max(...errors, distance(colourAt(113, 113), "#000080"))).toBeLessThan(9);
    }
  });

  test("is checked by its frames and timing, whichever ffmpeg made it, and with none", () => {
    const { space, run } = withProgram(
      'for each; do shift; set -- "$@" "$each"; [ "$each" = pipe:0 ] && set -- "$@" -g 2; done; exec ffmpeg "$@"',
    );
    const line = `run glider --grid 9 --size 64 --ticks 9 --out ${out}`;
    expect(run(line).status).toBe(0);
    const bytes = space.read(out);
    const { ino } = statSync(space.path(out));
    expect(space.ok(`${line} --format ${format} --out -`).stdout.equals(bytes)).toBe(false);

    const checked = (more = "") => space.shell(`LIFE_FFMPEG=./none life ${line} --check ${more}`);
    expect(checked().status).toBe(0);
    for (const change of ["--hold 0.01", "--fps 60", "--theme dark", "--ticks 8", "--max-bytes 99"])
      expect(checked(change).status, change).toBe(3);
    expect(space.summaries(line)).toMatchObject([{ status: "unchanged", bytes: bytes.length }]);
    expect(statSync(space.path(out)).ino).toBe(ino);
    space.write(out, bytes.subarray(0, -20));
    expect(checked().status).toBe(3);
  });

  test("obeys --max-bytes, and --auto shrinks it to fit", () => {
    const { space, run } = withProgram('exec ffmpeg "$@"', { [out]: "old" });
    const { status, stderr } = run(`run stairs --size 120 --max-bytes 1KB --out ${out}`);
    expect([status, space.text(out), space.list("tmp")]).toEqual([1, "old", []]);
    expect(stderr).toContain("--max-bytes");
    space.ok(`run stairs --auto --size 120 --max-bytes 8KB --out ${out}`);
    expect(space.read(out).length).toBeLessThanOrEqual(8000);
  });
});

describe.skipIf(!has("ffmpeg", "ffprobe"))("with ffmpeg", () => {
  test("an MP4 starts fast, from the library too, and may pass 50 fps", async () => {
    const bytes = Buffer.from(await render("glider", { format: "mp4", size: 90, fps: 60 }));
    expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));
    expect(probe(workspace({ "a.mp4": bytes }).path("a.mp4"))).toMatchObject({
      r_frame_rate: "60/1",
      nb_frames: "70",
    });
  });

  test("no name or label is passed to it, and transparency gives way to the theme", () => {
    const { space, run } = withProgram('echo "$@" >words; exec ffmpeg "$@"', { "-y.rle": "3o!" });
    const options = "--ticks 2 --size 90 --theme dark --label=-secret";
    const transparent = "--dead transparent --background transparent";
    const { stderr } = run(`batch ./-y.rle ${options} ${transparent} --out '{name}:secret.mp4'`);
    expect(stderr).toContain("no transparency");
    expect(space.text("words")).not.toContain("secret");
    expect(run(`run ./-y.rle ${options} --out ./-y:secret.mp4 --check`).status).toBe(0);
  });
});

test.each(["mp4", "webm"])("a stored %s keeps passing --check", (format) => {
  const space = workspace({ [`a.${format}`]: readFileSync(fixture(`glider.${format}`)) });
  const line = `run glider --ticks 3 --grid 6 --size 45 --hold 0.25 --check --out a.${format}`;
  expect(space.life(line).status).toBe(0);
});

test("a stale video is reported without being encoded, so its size is not known", () => {
  const space = workspace({ "old.mp4": "old" });
  for (const out of ["old.mp4", "missing.mp4"]) {
    const { text } = space.shell(`LIFE_FFMPEG=./none life run glider --check --json --out ${out}`);
    expect(JSON.parse(text), out).toMatchObject({ status: "stale", bytes: null });
  }
});

test("with no ffmpeg it says how to get one", () => {
  const space = workspace();
  for (const setting of ["LIFE_FFMPEG=./none", "LIFE_FFMPEG= PATH=/none"]) {
    expect(space.shell(`${setting} life run glider --out a.mp4`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^life: .*needs ffmpeg.*\n {2}Install it \(apt install ffmpeg/),
    });
  }
  expect(space.list()).toEqual([]);
});

test.each([
  [
    String.raw`printf 'a\nb\n\033[2Jc\nNo such encoder\n' >&2; exit 3`,
    /code 3: b \| .\[2Jc \| No such encoder\n/,
  ],
  ["cat >/dev/null; echo Disk full >&2; exit 1", /code 1: Disk full/],
  ["kill -9 $$", /ended by SIGKILL/],
  ["exit 0", /stopped with code 0/],
  ["cat >/dev/null", /wrote no video/],
])("an ffmpeg that does `%s` leaves the old file", (script, message) => {
  const { space, run } = withProgram(script, { "a.webm": "old" });
  const { status, stderr } = run("run glider --edges wrap --out a.webm");
  expect([status, space.text("a.webm"), space.list("tmp")]).toEqual([1, "old", []]);
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^life: \P{Cc}+\n {2}\P{Cc}+\n$/u);
});

describe("an ffmpeg that hangs", () => {
  async function expectCleanStop(begin) {
    // The script waits for a byte, since until then a worker may not have reported the process.
    const script = 'head -c 1 >/dev/null; echo $$ >"$0.id"; exec sleep 600';
    const { space, env } = withProgram(script, { "a.mp4": "old" });
    const stop = begin(space, env);
    while (!space.list().includes("program.id") || !space.text("program.id")) await setTimeout(5);
    await stop();
    expect(() => process.kill(Number(space.text("program.id")), 0)).toThrow("ESRCH");
    expect([space.text("a.mp4"), space.list("tmp"), space.temporaries()]).toEqual(["old", [], []]);
  }

  test.each(["run", "batch"])("is ended with life %s by a signal", (verb) =>
    expectCleanStop((space, env) => {
      const { child, ended } = space.start(`${verb} stairs --out a.mp4`, env);
      return async () => (child.kill("SIGTERM"), expect(await ended).toBe(143));
    }),
  );

  test("is ended by the library's signal", () =>
    expectCleanStop((space, env) => {
      for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
      onTestFinished(() => void vi.unstubAllEnvs());
      const abort = new AbortController();
      const running = renderToFile("stairs", space.path("a.mp4"), {}, { signal: abort.signal });
      return () => (abort.abort(), expect(running).rejects.toMatchObject({ name: "AbortError" }));
    }));
});

test.each([
  ["av_interleaved_write_frame(): No space left on device", /\n {2}.*set TMPDIR/],
  ["Unknown encoder libx264", /\n {2}MP4 needs an ffmpeg with libx264/],
  ["Something else", /\n {2}Check that this ffmpeg works/],
])("the remedy suits an ffmpeg that says %s", (words, remedy) => {
  const { run } = withProgram(`echo "${words}" >&2; exit 1`);
  expect(run("run glider --out a.mp4").stderr).toMatch(remedy);
});

test("the colour tags are output options too, for an ffmpeg that ignores the filter's", () => {
  const { space, run } = withProgram('echo "$@" >said; exit 1');
  run("run glider --out a.mp4");
  expect(space.text("said")).toMatch(
    /pipe:0 .*-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1/,
  );
});

test("the limit on frames counts those that hold a picture", () => {
  const { space, run } = withProgram("touch started");
  const { status, stderr } = run("run glider -t 2 --fps 1000 --hold 600 --out a.mp4");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/600,002 frames, over the limit/)]);
  expect(space.list()).not.toContain("started");
});

test.each([
  ["--ticks 5", []],
  ["--ticks 30 --fps 60 --size 32", []],
  ["--ticks 4 --hold 0.1", []],
  ["--ticks 4", [/under 0.5 s, and this lasts 0.4 s/]],
  ["--fps 61", [/over 60 fps/]],
  ["--size 64x30", [/under 32 px a side, and this is 64x30/]],
  ["--plays 2", [/--plays has no effect/]],
])("a video with %s gets the warnings %s", (options, expected) => {
  const line = `run glider --grid 9 --edges wrap --no-label ${options} --check --out a.mp4`;
  expect(workspace().summaries(line)[0].warnings).toEqual(
    expected.map((each) => expect.stringMatching(each)),
  );
});
