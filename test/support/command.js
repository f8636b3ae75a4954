// Runs the built command, each test in a folder of its own.
import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const fixture = (path) => inProject(`test/fixtures/${path}`);
export const BIN = inProject("bin/life.js");

const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
const wordsOf = (line) => (Array.isArray(line) ? line : line.split(" "));

export function workspace(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "life-test-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const finish = ({ status, stdout, stderr }) => ({
    status,
    stdout,
    text: String(stdout),
    stderr: String(stderr),
  });

  const space = {
    path,
    read: (name) => fs.readFileSync(path(name)),
    text: (name) => fs.readFileSync(path(name), "utf8"),
    list: (name = ".") => fs.readdirSync(path(name)).sort(),
    write(name, content) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      fs.writeFileSync(path(name), content);
    },
    life: (line, input) =>
      finish(
        spawnSync(process.execPath, [BIN, ...wordsOf(line)], {
          cwd: folder,
          env,
          input,
          maxBuffer: 2 ** 28,
        }),
      ),
    /** For a command that must succeed. */
    ok(line, input) {
      const result = space.life(line, input);
      expect(result.status, result.stderr).toBe(0);
      return result;
    },
    /** The summaries that a command prints with --json. */
    summaries: (line) =>
      space
        .life([...wordsOf(line), "--json"])
        .text.match(/.+/g)
        .map((summary) => JSON.parse(summary)),
    link: (name, to) => fs.symlinkSync(to, path(name)),
    /** A bash script, in which `life` is the command. */
    shell(script) {
      const define = 'life() { "$0" "$LIFE" "$@"; }; ';
      return finish(
        spawnSync("bash", ["-c", define + script, process.execPath], {
          cwd: folder,
          env: { ...env, LIFE: BIN },
        }),
      );
    },
    start(line, moreEnv) {
      const child = spawn(process.execPath, [BIN, ...wordsOf(line)], {
        cwd: folder,
        env: { ...env, ...moreEnv },
        stdio: ["ignore", "ignore", "pipe"],
      });
      onTestFinished(() => void child.kill("SIGKILL"));
      let stderr = "";
      child.stderr.on("data", (text) => (stderr += text));
      return {
        child,
        untilItSays: async (text) => {
          while (!stderr.includes(text)) await setTimeout(5);
        },
        ended: new Promise((resolve) =>
          child.on("exit", (code, signal) => resolve(code ?? signal)),
        ),
      };
    },
    temporaries: (name = ".") =>
      (fs.existsSync(path(name)) ? space.list(name) : []).filter((file) => file.endsWith(".tmp")),
    async untilWriting(name = ".") {
      const sizeOf = (file) =>
        fs.statSync(join(folder, name, file), { throwIfNoEntry: false })?.size;
      while (!space.temporaries(name).some(sizeOf)) await setTimeout(5);
    },
  };
  for (const [name, content] of Object.entries(files)) space.write(name, content);
  return space;
}
