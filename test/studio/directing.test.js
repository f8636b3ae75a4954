// Shots, notes and scenes, made by eye in Chromium.
import { describe, expect, test } from "vitest";
import { has } from "../support/programs.js";
import { PATIENCE, useStudio } from "../support/studio.js";

/** In this view the cell in row r and column c is c cells from the left, and r from the bottom. */
const VIEW = ["--ticks", "20", "--no-label", "--shot", "at=11,11 width=21"];
const COMMAND = 'life run glider --ticks 20 --no-label --shot "at=11,11 width=21"';
const cellIn = (studio) => (r, c) => studio.pointIn("canvas", (c - 0.5) / 21, 1 - (r - 0.5) / 21);

describe.skipIf(!has("chromium"))("directing", () => {
  const open = useStudio();

  test("views are kept as shots, which are moved, changed and removed", async () => {
    const studio = await open(["glider", ...VIEW]);
    const at = cellIn(studio);
    await studio.press("PageDown");
    await studio.drag(await at(5, 5), await at(8, 9));
    const size = { width: 480, height: 480 };
    const seen = await studio.picture(size);
    await studio.click("Keep as shot");
    const shots = async () => (await studio.command()).match(/(?<=--shot ").*?(?=")/g);
    expect(await shots()).toEqual(["at=11,11 width=21 tick=1", "at=8,7 width=21 tick=11"]);
    // The drag was by whole cells only to the nearest pixel, so the cells' middles are compared.
    const middles = (picture) =>
      Array.from({ length: 21 * 21 }, (_, cell) =>
        picture.at(
          ...[cell % 21, Math.floor(cell / 21)].map((n) => Math.round((n + 0.5) * (480 / 21))),
        ),
      );
    expect(middles(await studio.picture(size))).toEqual(middles(seen));

    await studio.drag(
      await studio.pointIn(".shot >> nth=1", 0.5),
      await studio.pointIn(".ruler", 0.775),
    );
    await studio.press("ArrowRight");
    await studio.enter("shots.width", "41");
    expect((await shots())[1]).toBe("at=8,7 width=41 tick=17");
    await studio.press("Home", "PageDown");
    expect((await studio.expectFilmOfCommand()).frames).toHaveLength(20);
    await studio.click("Remove Shot 1");
    expect(await studio.command()).toBe(
      'life run glider --ticks 20 --from 1 --no-label --shot "at=8,7 width=41 tick=17"',
    );
  });

  test("notes are drawn, written, dragged and timed", async () => {
    const studio = await open(["glider", ...VIEW]);
    const at = cellIn(studio);
    const notes = async () => (await studio.command()).match(/(?<=--note ").*?(?=")/g);
    const write = async (text) => {
      await studio.page.keyboard.type(text);
      await studio.press("Enter");
    };
    await studio.click("Label");
    await studio.page.mouse.click(...(await at(18, 6)));
    await write("one");
    await studio.click("Arrow");
    await studio.drag(await at(9, 9), await at(3, 3));
    await write("two");
    await studio.click("Outline");
    await studio.drag(await at(12, 14), await at(16, 19));
    expect(await notes()).toEqual([
      "at=18,6 text=one",
      "at=9,9 to=3,3 text=two",
      "box=12,14:16,19",
    ]);

    await studio.drag(await at(18, 6), await at(15, 4));
    await studio.drag(await at(6, 6), await at(7, 6));
    await studio.drag(await at(4, 3), await at(2, 5));
    await studio.drag(await at(16, 19), await at(19, 20));
    await studio.press("ArrowLeft");
    const [bar, ruler] = [".note-bar >> nth=2", (share) => studio.pointIn(".ruler", share)];
    await studio.drag(await studio.pointIn(`${bar} >> .edge >> nth=1`, 0.5), await ruler(0.325));
    await studio.drag(await studio.pointIn(bar, 0.5), await ruler(0.425));
    expect(await notes()).toEqual([
      "at=15,4 text=one",
      "at=10,9 to=2,5 text=two",
      "box=12,13:19,19 ticks=6-12",
    ]);
    await studio.expectFilmOfCommand();
    await studio.press("Delete");
    await studio.press("Home", "PageDown");
    await studio.click("Caption");
    await write("three");
    expect((await notes()).slice(1)).toEqual(["at=10,9 to=2,5 text=two", "ticks=7- text=three"]);
    await studio.click("End at playhead");
    await studio.press("Home", "ArrowRight");
    await studio.click("Start at playhead");
    expect((await notes())[2]).toBe("ticks=2-10 text=three");
  });

  test("a note lands where it is put in a loop that follows a spaceship", async () => {
    const studio = await open("lwss --seamless --cycles 5");
    await studio.press("End", "l");
    const point = await studio.pointIn("canvas", 0.4, 0.3);
    await studio.page.mouse.click(...point);
    await studio.settled();
    const middle = await studio.pointIn(".handle rect", 0.5);
    const cell = (await studio.page.locator("canvas").boundingBox()).width / 10;
    expect(Math.hypot(middle[0] - point[0], middle[1] - point[1])).toBeLessThan(cell);
  });

  test("patterns are added, placed and turned, and the main one is cropped as it was read", async () => {
    const studio = await open(["glider", ...VIEW]);
    const at = cellIn(studio);
    await studio.click("Turn");
    await studio.click("Pattern");
    await studio.button(/^Blinker The smallest/).click();
    await studio.page.waitForSelector(".handle-add");
    await studio.drag(await at(11, 18), await at(15, 10));
    await studio.click("Turn");
    expect(await studio.command()).toBe(
      COMMAND.replace("glider", "glider --rotate 90").replace(
        "--shot",
        '--add "at=15,9 rotate=90 pattern=blinker" --shot',
      ),
    );
    await studio.expectFilmOfCommand();

    // The glider's bottom row is just below the middle of the picture to crop.
    await studio.click("Crop");
    await studio.drag(
      await studio.pointIn("canvas", 0.2, 0.545),
      await studio.pointIn("canvas", 0.8, 0.9),
    );
    expect(await studio.command()).toMatch(/--crop 1,-\d+:-\d+,\d+ --rotate 90/);
    expect(await studio.text("Population")).toBe("6");
  });

  test("pasted patterns are added under names of their own", async () => {
    const studio = await open(["glider", ...VIEW]);
    for (const [text, name] of [
      ["2o$2o!", "pasted.rle"],
      ["3o!", "pasted-2.rle"],
    ]) {
      await studio.click("Pattern");
      await studio.page.getByLabel("Pattern text").fill(text);
      await studio.button("Add text").click();
      expect(String((await studio.download(`Save ${name}`)).bytes)).toBe(text);
    }
    const added = '--add "at=11,17 pattern=pasted.rle" --add "at=11,17 pattern=pasted-2.rle"';
    expect(await studio.command()).toBe(COMMAND.replace("--shot", `${added} --shot`));
  });

  test("the choice of --auto is a start, which stays put once it is directed", async () => {
    const studio = await open("r-pentomino --ticks 5 --theme dark");
    await studio.click(/^Auto/);
    expect(await studio.command()).toBe("life run r-pentomino --auto --theme dark");
    const { frames } = await studio.expectFilmOfCommand();
    await studio.field("theme").nth(4).check();
    expect(await studio.command()).toMatch(/^life run r-pentomino --ticks \d+ .*--theme mono/);
    expect((await studio.expectFilmOfCommand()).frames).toHaveLength(frames.length);
  });

  test("a shot that is kept while --auto is still choosing is of the film that it chooses", async () => {
    const studio = await open("acorn --ticks 5");
    await studio.page.evaluate(() => {
      document.querySelector("[title='--auto']").click();
      setTimeout(() => dispatchEvent(new KeyboardEvent("keydown", { key: "k" })));
    });
    await expect.poll(studio.command, PATIENCE).toMatch(/^life run acorn --ticks 5\d{3} .*--shot/);
  });

  test("it says when a change does more than it seems to", async () => {
    const studio = await open("glider --ticks 5");
    const remark = () => studio.page.locator(".message.note p").first().textContent();
    await studio.press("k");
    expect(await remark()).toMatch(/past the board's edges/);
    await studio.click("Turn");
    expect(await remark()).toMatch(/shots and notes stay/);
    await studio.page.getByRole("tab", { name: "Style" }).click();
    await studio.click(/^Auto/);
    expect(await remark()).toMatch(/replaced your shots/);
  });

  test("changes to one thing in quick succession are undone together", async () => {
    const studio = await open("glider");
    await studio.page.clock.setFixedTime(0);
    await studio.openGroup("Colour");
    const pick = (colour) => studio.page.getByLabel("Pick the colour: Ink").fill(colour);
    for (const colour of ["#000001", "#000002"]) await pick(colour);
    await studio.page.clock.setFixedTime(60_000);
    await pick("#000003");
    await studio.click("Undo");
    expect(await studio.command()).toBe("life run glider --ink '#000002'");
    await studio.click("Undo");
    expect(await studio.command()).toBe("life run glider");
  });

  test("it can all be done from the keyboard, undone, redone, and found again", async () => {
    const studio = await open(["glider", ...VIEW]);
    const commands = [await studio.command()];
    for (const keys of [
      ["End", "Shift+ArrowRight", "+", "k"],
      ["o", "Enter", "Escape"],
      ["Delete"],
    ]) {
      await studio.press(...keys);
      commands.push(await studio.command());
    }
    expect(commands[1]).toContain('--shot "at=11,13 width=14 tick=20"');
    expect(commands[2]).toContain('--note "box=');
    for (const at of [2, 1, 0]) {
      await studio.press("Control+z");
      expect(await studio.command()).toBe(commands[at]);
    }
    await studio.click("Redo");
    await studio.press("Control+Shift+z");
    await studio.page.reload();
    await studio.settled();
    expect(await studio.command()).toBe(commands[2]);
    await studio.click("Undo");
    expect(await studio.command()).toBe(commands[1]);

    const other = await studio.openTab();
    expect(await other.command()).toBe(COMMAND);
    await other.click("Go on from there");
    expect(await other.command()).toBe(commands[1]);
  });
});
