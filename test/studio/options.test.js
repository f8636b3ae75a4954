// The controls, bringing a pattern, and taking the film away, in Chromium.
import { describe, expect, test } from "vitest";
import { OPTION_KEYS } from "../../src/app/options/table.ts";
import { decodeApng, differingFrames } from "../support/animations.js";
import { makeFont } from "../support/font.js";
import { decodeGif, decodePng } from "../support/pictures.js";
import { has } from "../support/programs.js";
import { AGEING_RULE, PATIENCE, useStudio } from "../support/studio.js";

const AGEING = "x = 2, y = 1, rule = Ageing\nAA!";

describe.skipIf(!has("chromium"))("the studio", () => {
  const open = useStudio();
  const expectCommand = (studio, command) => expect.poll(studio.command, PATIENCE).toBe(command);

  test("each option of a film has a control, and each sort of control works", async () => {
    const studio = await open("glider --ticks 3");
    const { page, field } = studio;
    for (const summary of await page.locator("summary").all()) await summary.click();
    await field("maxBytes").waitFor();
    await field("script").waitFor();
    const names = await page
      .locator("body [name]")
      .evaluateAll((all) => all.map(({ name }) => name));
    const missing = OPTION_KEYS.filter((key) => !names.includes(key));
    expect(missing).toEqual(["add", "shots", "notes", "columns", "check"]);

    await studio.enter("grid", "12");
    await field("legend").check();
    await field("shade").selectOption("change");
    await page.getByLabel("Pick the colour: Alive").fill("#ff0000");
    await studio.click("no grid lines");
    await field("font").setInputFiles({ name: "b.otf", mimeType: "font/otf", buffer: makeFont() });
    await expectCommand(
      studio,
      "life run glider --ticks 3 --grid 12x12 --legend --font b.otf --alive '#ff0000' --no-lines --shade change",
    );
    studio.space.write("b.otf", makeFont());
    await studio.expectFilmOfCommand();
  });

  test("errors and warnings are the command's, and a bad value loses nothing", async () => {
    const studio = await open("acorn --grid 20");
    const { page, space } = studio;
    const messageOf = (line) => space.life(`run acorn --grid 20 ${line}`.trim()).stderr;
    const alert = async () => (await page.getByRole("alert").textContent()).replace(/\s+/g, " ");
    const warning = await page.getByText("Warning:").locator("..").textContent();
    expect(messageOf("")).toContain(warning.replace("W", "w"));

    await studio.enter("ticks", "many");
    expect(messageOf("--ticks many").replace(/\s+/g, " ")).toContain(await alert());
    expect(await studio.field("ticks").inputValue()).toBe("many");
    expect(await studio.command()).toBe("life run acorn --grid 20x20");
    await studio.enter("ticks", "1e6");
    expect(messageOf("--ticks 1e6").replace(/\s+/g, " ")).toContain(await alert());
    await page.locator(".message").getByRole("button", { name: "Undo" }).click();
    await studio.expectFilmOfCommand();
    expect(await studio.field("ticks").inputValue()).toBe("");
  });

  test("with no pattern it offers the bundled ones, and takes pasted text", async () => {
    const studio = await open("");
    const { page, space } = studio;
    const listed = space.ok("list patterns").text.trim().split("\n");
    await expect.poll(() => page.locator(".bundled img").count(), PATIENCE).toBe(listed.length);
    await studio.button(/^Pulsar/).click();
    await expectCommand(studio, "life run pulsar --auto");
    await studio.field("theme").nth(1).check();

    const paste = (text) =>
      page.evaluate((pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", pasted);
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      }, text);
    const before = await studio.command();
    await paste("x = 3, y = 3\nbo$2?o$3o!");
    expect(await page.getByRole("alert").textContent()).toMatch(/^pasted:2:5: unexpected "\?"/);
    expect(await studio.command()).toBe(before);
    await studio.click("Pulsar");
    const text = (await page.getByLabel("Pattern text").inputValue()).replace("?", "b");
    await page.getByLabel("Pattern text").fill(text);
    await studio.click("Open text");
    await expectCommand(studio, "life run pasted.rle --auto --theme dark");
    await page.reload();
    const { name, bytes } = await studio.download("Save pasted.rle");
    expect(String(bytes)).toBe(text);
    space.write(name, bytes);
    await studio.expectFilmOfCommand();
    await paste("xq4_153\n");
    await expectCommand(studio, "life run xq4_153 --auto --theme dark");
  });

  test("a dropped pattern may wait for its rule file, and be dropped again once edited", async () => {
    const studio = await open("glider");
    await studio.drop({ "a.rle": AGEING });
    expect(await studio.page.getByRole("alert").textContent()).toMatch(
      /a.rle.*Ageing.*\.rule file/,
    );
    await studio.drop({ "Ageing.rule": AGEING_RULE });
    await expectCommand(studio, "life run a.rle --auto");
    await studio.enter("ticks", "2");
    const command = await studio.command();
    const edited = AGEING.replace("AA", "AAA");
    await studio.drop({ "a.rle": edited });
    await expect.poll(() => studio.text("Population"), PATIENCE).toBe("3");
    expect(await studio.command()).toBe(command);
    studio.space.write("a.rle", edited);
    studio.space.write("Ageing.rule", AGEING_RULE);
    await studio.press("End");
    expect((await studio.expectFilmOfCommand()).frames[1].coloursIn()).toContain("#ff0000");
  });

  test("each download is the command's file, with the pattern, rule and font of the page", async () => {
    const files = { "in/a.rle": AGEING, "in/Ageing.rule": AGEING_RULE, "b.otf": makeFont() };
    const studio = await open("in/a.rle --ticks 3 --grid 9 --font b.otf", { files });
    const isSame = {
      apng: (a, b) => differingFrames(decodeApng(a).frames, decodeApng(b).frames).length === 0,
      png: (a, b) => decodePng(a).equals(decodePng(b)),
    };
    for (const format of ["gif", "webp", "apng", "svg", "png"]) {
      await studio.field("format").selectOption(format);
      const { name, bytes } = await studio.download();
      const same = isSame[format] ?? ((a, b) => a.equals(b));
      expect([name, same(bytes, await studio.runCommand())]).toEqual([`a.${format}`, true]);
    }
    await studio.settled();
    const still = decodePng(studio.space.read("a.png"));
    expect((await studio.picture(still)).equals(still)).toBe(true);
    studio.space.write("m.json", `{ "animations": [${await studio.text("Manifest entry")}] }`);
    studio.space.ok("batch --manifest m.json --check");

    await studio.field("format").selectOption("mp4");
    expect(await studio.button("Copy command").count()).toBe(1);
    expect(await studio.command()).toMatch(/ --format mp4$/);
  });

  test("under --auto the preview comes to be the film that fits", async () => {
    const studio = await open("r-pentomino --auto --max-bytes 30KB");
    const { bytes } = await studio.download();
    expect(bytes.equals(await studio.runCommand())).toBe(true);
    await studio.settled();
    const last = await studio.page.getByRole("slider").getAttribute("aria-valuemax");
    expect(Number(last) + 1).toBe(decodeGif(bytes).frames.length);
  });

  test("a long download shows its progress, and can be cancelled", async () => {
    const studio = await open("random --rule B34/S34 --grid 200 --edges wrap --ticks 90000");
    await studio.button("Download").dblclick();
    const bar = studio.page.getByRole("progressbar", { name: "Download" });
    await expect.poll(() => bar.evaluate(({ value }) => value), PATIENCE).toBeGreaterThan(0);
    await studio.click("Cancel");
    await studio.enter("ticks", "2");
    expect((await studio.download()).bytes.equals(await studio.runCommand())).toBe(true);
  });

  test("users' text stays text, and the command comes back to the same film", async () => {
    const nasty = `</script><img src=x onerror=alert(1)><!--<script>'"$(touch x)$&`;
    const name = `<b>'"$x.rle`;
    const files = { [name]: `#N ${nasty}\n#C ${nasty}\nbo$2bo$3o!` };
    const studio = await open([name, "--ticks", "2", "--note", `text=${nasty}`, "--label", nasty], {
      files,
    });
    const { page, space } = studio;
    expect([await page.title(), await page.textContent(".note-bar")]).toEqual([
      `${nasty} · life studio`,
      nasty,
    ]);
    expect(await page.locator("img, b:not(.status b)").count()).toBe(0);
    await studio.expectFilmOfCommand();
    const again = (await studio.command()).replace("life run", "life studio");
    expect(space.shell(`${again} --out page.html --check`).status).toBe(0);
    expect(space.list()).not.toContain("x");
  });

  test("its policy lets no other script run, and nothing be fetched", async () => {
    const studio = await open("block");
    const breaches = await studio.page.evaluate(async () => {
      const seen = [];
      addEventListener("securitypolicyviolation", (event) => seen.push(event.effectiveDirective));
      document.body.append(Object.assign(document.createElement("script"), { text: "void 0" }));
      await fetch("data:,").catch(() => {});
      while (seen.length < 2) await new Promise(requestAnimationFrame);
      return seen;
    });
    expect(breaches.sort()).toEqual(["connect-src", "script-src-elem"]);
    studio.problems.length = 0;
  });
});
