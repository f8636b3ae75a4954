// Opens the page that `life studio` writes in Chromium, from its file, and works it as a user does.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { workspace } from "./command.js";
import { decodeGif, toPicture } from "./pictures.js";
import { launchChromium } from "./programs.js";

/** How long `expect.poll` waits for the page. It is only a guard against hangs. */
export const PATIENCE = { timeout: 60_000 };

/** A rule in which nothing changes but that state 1 becomes 2, which is red. */
export const AGEING_RULE = `@RULE Ageing
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b={a}
var c={a}
var d={a}
1,a,b,c,d,2
@COLORS
2 255 0 0
`;

/**
 * Starts the browser before a group of tests. It gives a function that opens a studio, whose test
 * fails if the page makes a request, throws, or logs an error such as a breach of its policy.
 */
export function useStudio() {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()), 60_000);
  afterAll(() => browser?.close());

  return async (line, { files, waits = true, ...device } = {}) => {
    const space = workspace(files);
    const words = Array.isArray(line) ? line : line.split(" ").filter(Boolean);
    space.ok(["studio", ...words, "--no-open", "--out", "page.html"]);
    const url = pathToFileURL(space.path("page.html")).href;
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...device });
    context.setDefaultTimeout(PATIENCE.timeout);
    const problems = [];
    context.on("weberror", (error) => problems.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    context.on("request", (request) => {
      if (request.url() !== url && !request.url().startsWith("blob:")) problems.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    async function openTab() {
      const page = await context.newPage();
      await page.goto(url);
      const studio = { ...driverOf(page, space), problems, openTab };
      if (waits && words.length > 0) await studio.settled();
      return studio;
    }
    return openTab();
  };
}

function driverOf(page, space) {
  const studio = {
    page,
    space,
    button: (name) => page.getByRole("button", { name, exact: typeof name === "string" }),
    text: (label) => page.getByLabel(label, { exact: true }).textContent(),
    field: (name) => page.locator(`[name="${name}"]`),

    /** Waits until the picture is the one that was last asked for. */
    async settled() {
      await page.waitForSelector(".stage");
      // Some actions wait for a picture, and then ask for another.
      await page.evaluate(async () => {
        for (let calm = 0; calm < 3; await new Promise(requestAnimationFrame))
          calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1;
      });
    },
    async click(name) {
      await studio.button(name).click();
      await studio.settled();
    },
    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await studio.settled();
      }
    },
    async enter(name, text) {
      await studio.field(name).fill(text);
      await studio.press("Enter");
      await studio.field(name).blur();
    },
    openGroup: (name) => page.locator("summary", { hasText: new RegExp(`^${name}`) }).click(),

    /** Gives the point of the window that is this far across and down an element. */
    async pointIn(selector, across, down = 0.5) {
      const { x, y, width, height } = await page.locator(selector).first().boundingBox();
      return [x + across * width, y + down * height];
    },
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up();
      await studio.settled();
    },
    async drop(files) {
      const contents = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]);
      await page.evaluate((given) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of given)
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, contents);
    },

    command: () => studio.text("Command"),
    /** The picture on show, at the film's own size. */
    async picture({ width, height }) {
      const bytes = await page.evaluate(
        (size) => {
          const context = new OffscreenCanvas(...size).getContext("2d");
          context.imageSmoothingEnabled = false;
          context.drawImage(document.querySelector("canvas"), 0, 0, ...size);
          const { data } = context.getImageData(0, 0, ...size);
          return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
        },
        [width, height],
      );
      return toPicture(width, height, Buffer.from(bytes, "base64"));
    },
    async download(name = "Download") {
      const [file] = await Promise.all([
        page.waitForEvent("download"),
        studio.button(name).click(),
      ]);
      return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
    },
    /** Runs the command that is on show in a shell, and gives the bytes that it writes. */
    async runCommand() {
      const { status, stderr, text } = space.shell(`${await studio.command()} --json`);
      expect(status, stderr).toBe(0);
      return space.read(JSON.parse(text).output);
    },
    /** Expects the picture on show to be that frame of the command's GIF. */
    async expectFilmOfCommand() {
      await studio.settled();
      const gif = decodeGif(await studio.runCommand());
      const frame = Number(await page.locator("canvas").getAttribute("data-frame"));
      expect((await studio.picture(gif)).equals(gif.frames[frame])).toBe(true);
      return gif;
    },
  };
  return studio;
}
