// Runs ffmpeg as a child process, and explains its failures to the user.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { LifeError } from "../core/errors.js";
import { quoted } from "../core/text.js";
import { registerCleanup, unregisterCleanup } from "./files/cleanup.js";
import { systemErrorCode } from "./files/system-errors.js";

const BASE_OPTIONS = ["-hide_banner", "-loglevel", "error", "-nostdin", "-y"];
const POLL_MS = 50;
/** Only this much of the end of ffmpeg's standard error is kept. */
const KEPT_STDERR_CHARACTERS = 1000;
/** An error message quotes this many of the last lines of it. */
const QUOTED_STDERR_LINES = 3;

/** Each cause is matched against ffmpeg's standard error and the signal that ended it. */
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

/**
 * Pipes the chunks to ffmpeg, and waits for it to end. `onPoll` is called every few moments
 * meanwhile, and may throw to stop it.
 */
export async function runFfmpeg(
  options: string[],
  chunks: AsyncIterable<Uint8Array>,
  onPoll: () => Promise<void>,
): Promise<void> {
  const customPath = process.env.LIFE_FFMPEG;
  const child = await startProcess(customPath || "ffmpeg", options).catch((error: unknown) => {
    throw systemErrorCode(error) ? notFoundError(customPath) : error;
  });
  let stderr = "";
  child.stderr.setEncoding("utf8");
  child.stderr.on("data", (text: string) => {
    stderr = (stderr + text).slice(-KEPT_STDERR_CHARACTERS);
  });
  // Each write's callback gets the error; without a listener the event would be thrown as well.
  child.stdin.on("error", () => {});
  const closed = once(child, "close");

  /** Returns false if ffmpeg stopped reading before the last chunk. */
  async function writeChunks(): Promise<boolean> {
    for await (const chunk of chunks) {
      const error = await new Promise((resolve) => child.stdin.write(chunk, resolve));
      if (error) return false;
    }
    child.stdin.end();
    return true;
  }
  async function pollUntilClosed(): Promise<void> {
    while (!(await Promise.race([closed, setTimeout(POLL_MS)]))) await onPoll();
  }

  try {
    const [wroteAll] = await Promise.all([writeChunks(), pollUntilClosed()]);
    if (!wroteAll || child.exitCode !== 0)
      throw exitError(child.signalCode ?? child.exitCode, stderr);
  } finally {
    child.kill("SIGKILL");
    // If LIFE_FFMPEG is a script, the program that it started may still hold these pipes open.
    child.stdin.destroy();
    child.stderr.destroy();
    await closed;
  }
}

async function startProcess(program: string, options: string[]) {
  const child = spawn(program, [...BASE_OPTIONS, ...options], {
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

function notFoundError(customPath: string | undefined): LifeError {
  const where = customPath
    ? `LIFE_FFMPEG, ${quoted(customPath)}, cannot be run`
    : "none is on the path";
  return new LifeError(
    "io",
    `a video needs ffmpeg, and ${where}`,
    "Install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or set LIFE_FFMPEG to its path. WebP and APNG need no other program.",
  );
}

function exitError(signalOrCode: string | number | null, stderr: string): LifeError {
  const how =
    typeof signalOrCode === "string"
      ? `was ended by ${signalOrCode}`
      : `stopped with code ${signalOrCode}`;
  const lastLines = stderr.match(/\S.*/g)?.slice(-QUOTED_STDERR_LINES).join(" | ");
  return new LifeError(
    "io",
    `ffmpeg ${how}${lastLines ? `: ${lastLines}` : ""}`,
    REMEDIES.find(([cause]) => cause.test(`${signalOrCode} ${stderr}`))?.[1] ??
      "Check that this ffmpeg works. LIFE_FFMPEG can name another.",
  );
}
