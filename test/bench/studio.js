// The studio's page in headless Chromium, opened from a file and drawn without a GPU.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../support/programs.js";
import { SHOWCASE } from "../support/showcase.js";
import { folder, life, ms, needs, printTable, run } from "./measure.js";

const TURING = join(SHOWCASE, "turingmachine.rle");
const OPENINGS = 7;
const SEEKS = 40;
const GESTURE_MS = 4000;

/** Runs in the page before its own script, and notes each picture and each long task. */
function watch() {
  Object.assign(window, { pictureTimes: [], longTasks: [] });
  new MutationObserver(() => window.pictureTimes.push(performance.now())).observe(document, {
    subtree: true,
    attributeFilter: ["data-frame"],
  });
  new PerformanceObserver((list) =>
    window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask", buffered: true });
}

/** Runs in the page. Each seek is a press on the ruler, and lasts until its picture is drawn. */
async function timeSeeks(count) {
  const ruler = document.querySelector(".ruler");
  const { left, width } = ruler.getBoundingClientRect();
  const waits = [];
  // The first goes to the end. Then steps of the golden ratio go back and forth over the film.
  for (let turn = 0; turn < count; turn++) {
    const clientX = left + width * (turn === 0 ? 0.999 : (turn * 0.618) % 1);
    const [before, start] = [window.pictureTimes.length, performance.now()];
    for (const type of ["pointerdown", "pointerup"])
      ruler.dispatchEvent(new PointerEvent(type, { clientX, bubbles: true }));
    while (window.pictureTimes.length === before) await new Promise(requestAnimationFrame);
    waits.push(window.pictureTimes[before] - start);
  }
  return waits;
}

/** Runs in the page. In each of the screen's frames it pans, and zooms in or out by a little. */
async function timeGesture(duration) {
  const room = document.querySelector(".room");
  const { left, top, width, height } = room.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height / 2, bubbles: true };
  const start = performance.now();
  let [doublings, pictures, seen] = [0, 0, window.pictureTimes.length];
  while (performance.now() - start < duration) {
    const phase = (2 * Math.PI * (performance.now() - start)) / duration;
    // From the whole machine, down to about 25 cells across, and back.
    const wanted = 3.5 * (1 - Math.cos(phase));
    const deltas = { deltaX: 4 * Math.cos(3 * phase), deltaY: -300 * (wanted - doublings) };
    room.dispatchEvent(new WheelEvent("wheel", { ...at, ...deltas, cancelable: true }));
    doublings = wanted;
    await new Promise(requestAnimationFrame);
    pictures += Number(window.pictureTimes.length > seen);
    seen = window.pictureTimes.length;
  }
  return (1000 * pictures) / (performance.now() - start);
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function studio() {
  if (!needs("chromium")) return;
  const browser = await launchChromium();
  const path = join(folder, "studio.html");
  const longTasks = {};

  async function visit(line, during, use) {
    run(life(`studio ${line} --no-open --out ${path}`));
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(watch);
    await page.goto(pathToFileURL(path).href);
    await page.waitForFunction(() => window.pictureTimes.length > 0, null, { polling: 250 });
    const opening = await page.evaluate(() => window.longTasks.splice(0));
    const result = await use(page);
    (longTasks.opening ??= []).push(...opening);
    (longTasks[during] ??= []).push(...(await page.evaluate(() => window.longTasks)));
    await page.close();
    return result;
  }

  const rows = [];
  for (const line of ["stairs", "gosper-gun --auto", "acorn --auto"]) {
    const waits = [];
    for (let turn = 0; turn < OPENINGS; turn++)
      waits.push(
        await visit(line, "opening", (page) => page.evaluate(() => window.pictureTimes[0])),
      );
    rows.push({ work: `Opening ${line}`, figure: ms(median(waits)) });
  }
  rows.push({ work: "The page of acorn", figure: `${(statSync(path).size / 1e6).toFixed(2)} MB` });

  const [first, ...later] = await visit("acorn --auto", "seeking", (page) =>
    page.evaluate(timeSeeks, SEEKS),
  );
  const seeks = `first, to the end, ${ms(first)}; then median ${ms(median(later))}, slowest ${ms(Math.max(...later))}`;
  rows.push({ work: "Seeking in acorn --auto", figure: seeks });

  if (existsSync(TURING)) {
    const rate = await visit(`${TURING} --size 1280x720`, "panning", (page) =>
      page.evaluate(timeGesture, GESTURE_MS),
    );
    rows.push({ work: "Panning and zooming the Turing machine", figure: `${rate.toFixed(0)} fps` });
  }
  await visit("acorn --auto --format webp", "exporting", async (page) => {
    const download = page.waitForEvent("download");
    await page.click(".export .primary");
    await download;
  });
  // A browser reports only the tasks that take over 50 ms.
  for (const [during, tasks] of Object.entries(longTasks)) {
    const figure = tasks.length
      ? `${ms(Math.max(...tasks))}, of ${tasks.length} over 50 ms`
      : "under 50 ms";
    rows.push({ work: `Longest task while ${during}`, figure });
  }
  await browser.close();
  printTable("The studio", rows);
}
