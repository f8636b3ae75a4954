import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { LifeError } from "../core/errors.js";
import { quoted } from "../core/text.js";
import { registerCleanup, unregisterCleanup } from "./files/cleanup.js";
import { systemErrorCode } from "./files/system-errors.js";

const QUIETLY = ["-hide_banner", "-loglevel", "error", "-nostdin", "-y"];
const WATCH_MS = 50;
/** Of what it said before it failed: the characters that are kept, and the lines that are shown. */
const [LAST_CHARACTERS, LAST_LINES] = [1000, 3];

/** By what ffmpeg said, or by the signal that ended it. */
const REMEDIES: [cause: RegExp, remedy: string][] = [
  [
    /no space left|quota exceeded|file too large|SIGXFSZ/i,
    "The video is first made in the temporary folder. Free some space there, or set TMPDIR to another.",
  ],
  [
    /cannot allocate|out of memory|malloc|SIGKILL/i,
    "It may have run out of memory. Use a smaller --size.",
  ],
  [
    /unknown encoder|encoder not found|unrecognized option/i,
    "MP4 needs an ffmpeg with libx264, and WebM one with libvpx-vp9. LIFE_FFMPEG can name another.",
  ],
];

/** Pipes the chunks to ffmpeg. `watch` is called often until it ends, and may throw to stop it. */
export async function runFfmpeg(
  options: string[],
  chunks: AsyncIterable<Uint8Array>,
  watch: () => Promise<void>,
): Promise<void> {
  const named = process.env.LIFE_FFMPEG;
  const child = await started(named || "ffmpeg", options).catch((error: unknown) => {
    throw systemErrorCode(error) ? missing(named) : error;
  });
  let said = "";
  child.stderr.setEncoding("utf8");
  child.stderr.on("data", (text: string) => (said = (said + text).slice(-LAST_CHARACTERS)));
  // Each write's callback gets the error; without a listener the event would be thrown as well.
  child.stdin.on("error", () => {});
  const closed = once(child, "close");

  /** Says whether ffmpeg took them all. */
  async function feed(): Promise<boolean> {
    for await (const chunk of chunks) {
      if (await new Promise((resolve) => child.stdin.write(chunk, resolve))) return false;
    }
    child.stdin.end();
    return true;
  }
  async function keepWatch(): Promise<void> {
    while (!(await Promise.race([closed, setTimeout(WATCH_MS)]))) await watch();
  }

  try {
    const [tookAll] = await Promise.all([feed(), keepWatch()]);
    if (!tookAll || child.exitCode !== 0) throw failure(child.signalCode ?? child.exitCode, said);
  } finally {
    child.kill("SIGKILL");
    // If it is a script, the program that it started may still hold these.
    child.stdin.destroy();
    child.stderr.destroy();
    await closed;
  }
}

async function started(program: string, options: string[]) {
  const child = spawn(program, [...QUIETLY, ...options], {
    stdio: ["pipe", "ignore", "pipe"],
    windowsHide: true,
  });
  const { pid } = child;
  if (pid !== undefined) {
    registerCleanup(pid);
    child.on("exit", () => unregisterCleanup(pid));
  }
  await once(child, "spawn");
  return child;
}

function missing(named: string | undefined): LifeError {
  const where = named ? `LIFE_FFMPEG, ${quoted(named)}, cannot be run` : "none is on the path";
  return new LifeError(
    "io",
    `a video needs ffmpeg, and ${where}`,
    "Install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or set LIFE_FFMPEG to its path. WebP and APNG need no other program.",
  );
}

function failure(ending: string | number | null, said: string): LifeError {
  const how = typeof ending === "string" ? `was ended by ${ending}` : `stopped with code ${ending}`;
  const words = said.match(/\S.*/g)?.slice(-LAST_LINES).join(" | ");
  return new LifeError(
    "io",
    `ffmpeg ${how}${words ? `: ${words}` : ""}`,
    REMEDIES.find(([cause]) => cause.test(`${ending} ${said}`))?.[1] ??
      "Check that this ffmpeg works. LIFE_FFMPEG can name another.",
  );
}
