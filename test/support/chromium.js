// Chromium with one page, which is served from memory. No request leaves the browser.
import { afterAll, beforeAll } from "vitest";
import { decodePng } from "./pictures.js";
import { launchChromium } from "./programs.js";

/**
 * Starts it before a group of tests, and closes it after them. `scripts` are served by their path.
 */
export function useChromium(scripts = {}) {
  let browser;
  const chromium = {
    page: undefined,
    show: (markup) => chromium.page.setContent(`<body style="margin: 0">${markup}`),
    screenshot: async (width, height) => {
      const clip = { x: 0, y: 0, width, height };
      return decodePng(await chromium.page.screenshot({ clip, omitBackground: true }));
    },
    svgAt: async (seconds, width, height) => {
      await chromium.page.evaluate((time) => {
        document.querySelector("svg").pauseAnimations();
        document.querySelector("svg").setCurrentTime(time);
      }, seconds);
      return chromium.screenshot(width, height);
    },
  };
  beforeAll(async () => {
    browser = await launchChromium();
    chromium.page = await browser.newPage();
    await chromium.page.context().route("**", (route) => {
      const body = scripts[new URL(route.request().url()).pathname];
      return route.fulfill(
        body ? { contentType: "text/javascript", body } : { contentType: "text/html", body: "" },
      );
    });
    // ImageDecoder needs a secure page, which localhost is.
    await chromium.page.goto("http://localhost/");
  }, 60_000);
  afterAll(() => browser?.close());
  return chromium;
}
