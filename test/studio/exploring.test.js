// Playing, panning and zooming, in Chromium.
import { describe, expect, test } from "vitest";
import { decodePng } from "../support/pictures.js";
import { has } from "../support/programs.js";
import { PATIENCE, useStudio } from "../support/studio.js";

describe.skipIf(!has("chromium"))("exploring", () => {
  const open = useStudio();
  const widthOf = async ({ page }) =>
    parseInt((await page.textContent(".across")).replaceAll(",", ""));

  test("it steps, scrubs and plays through the frames of the command's film", async () => {
    const studio = await open("stairs");
    const counters = async () => [await studio.text("Tick"), await studio.text("Population")];
    expect(await counters()).toEqual(["1", "6"]);
    await studio.press("End");
    expect(await counters()).toEqual(["70", "16"]);
    await studio.click("Step back");
    expect(await studio.text("Tick")).toBe("69");
    await studio.drag(await studio.pointIn(".ruler", 0.9), await studio.pointIn(".ruler", 0.295));
    expect(await studio.text("Tick")).toBe("21");
    const { frames } = await studio.expectFilmOfCommand();
    const { name, bytes } = await studio.download("Save this frame as a PNG");
    expect([name, decodePng(bytes).equals(frames[20])]).toEqual(["stairs-21.png", true]);

    // It plays on past the end, to the start.
    await studio.press("End", "Space");
    await expect.poll(async () => Number(await studio.text("Tick")), PATIENCE).toBeLessThan(70);
    await studio.click("Pause");
    await studio.expectFilmOfCommand();
    expect(await studio.command()).toBe("life run stairs");
  });

  test("it names the cell and the object under the pointer, wherever they are dragged", async () => {
    const studio = await open(["beehive", "--no-label", "--shot", "at=2,2 width=21"]);
    const expectPointed = (text) =>
      expect.poll(() => studio.text("Under the pointer"), PATIENCE).toBe(text);
    const middle = await studio.pointIn("canvas", 0.5);
    await studio.page.mouse.move(...middle);
    await expectPointed("Row 2, column 2: deadbeehive (still life)");
    const [left, corner] = [
      await studio.pointIn("canvas", 9.5 / 21),
      await studio.pointIn("canvas", 0.2, 0.8),
    ];
    await studio.drag(left, corner);
    await studio.page.mouse.wheel(0, -300);
    await expect.poll(() => widthOf(studio), PATIENCE).toBe(11);
    await studio.page.mouse.move(corner[0] + 1, corner[1]);
    await expectPointed("Row 2, column 1: alivebeehive (still life)");
    await studio.click("Back to the film");
    await studio.expectFilmOfCommand();
  });

  test("it zooms from one cell to millions", async () => {
    const studio = await open("gosper-gun --grid none --from 1e7 --ticks 2");
    await studio.page.mouse.move(...(await studio.pointIn("canvas", 0.5)));
    await studio.page.mouse.wheel(0, -9000);
    await expect.poll(() => widthOf(studio), PATIENCE).toBe(1);
    await studio.page.mouse.wheel(0, 300 * 22);
    await expect.poll(() => widthOf(studio), PATIENCE).toBe(2 ** 22);
  });

  test("on a phone, two fingers zoom, and nothing is wider than the screen", async () => {
    const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
    const studio = await open(["acorn", "--shot", "at=2,2 width=60"], phone);
    const [x, y] = await studio.pointIn("canvas", 0.5);
    const session = await studio.page.context().newCDPSession(studio.page);
    const touch = (type, gap) => {
      const touchPoints = gap ? [-1, 1].map((side) => ({ x: x + side * gap, y })) : [];
      return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", 30);
    await touch("touchMove", 90);
    await touch("touchEnd");
    await expect.poll(() => widthOf(studio), PATIENCE).toBe(20);
    expect(await studio.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("a film that is too heavy gets a message and the command, and can be mended", async () => {
    const line = "random --rule B34/S34 --from 10000000 --grid 999x999 --edges wrap";
    const studio = await open(line, { waits: false });
    const alert = studio.page.getByRole("alert");
    expect(await alert.textContent()).toMatch(new RegExp(`is heavy.*life run ${line}$`));
    await studio.click("Stop");
    expect(await alert.textContent()).toMatch(/could not make the film/);
    await studio.openGroup("Time");
    await studio.enter("from", "3");
    expect(await studio.text("Tick")).toBe("3");
    await studio.enter("size", "9000");
    expect(await alert.textContent()).toMatch(/would be 9000x9000 px.*--size 9000$/);
  });
});
