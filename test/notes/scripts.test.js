// --script: the options that a LifeViewer script becomes, and the film that they make.
import { describe, expect, test } from "vitest";
import { workspace } from "../support/command.js";
import { decodeGif } from "../support/pictures.js";

/** A glider in rows and columns 1 to 3. A script's labels count from row 3 and column 1. */
const withScript = (script) => `x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n#C [[ ${script} ]]\n`;

function follow(script, ...more) {
  const space = workspace({ "a.rle": withScript(script) });
  const [summary] = space.summaries(["run", "a.rle", "--script", ...more]);
  expect(summary.error).toBeNull();
  return { ...summary, space };
}

const secondsOf = (space) => decodeGif(space.read("a.gif")).delays.reduce((a, b) => a + b) / 100;

describe("the camera", () => {
  test("ZOOM is pixels a cell, and X and Y count right and down from the middle", () => {
    const { firstView, width, height } = follow("WIDTH 400 HEIGHT 240 ZOOM 8 X 10 Y -5 STOP 2");
    expect([width, height]).toEqual([400, 240]);
    expect(firstView).toEqual({ at: [7, 11], width: 50 });
    expect(follow("WIDTH 400 Z -4 STOP 2").firstView.width).toBe(1600);
  });

  test("a --size keeps the script's shape and its view", () => {
    const { width, height, firstView } = follow("WIDTH 1200 HEIGHT 300 Z 10 STOP 1", "--size=400");
    expect([width, height, firstView.width]).toEqual([400, 100, 120]);
  });

  test("TRACKLOOP goes along with a spaceship for one period", () => {
    const { options, frames } = follow("ZOOM 32 GPS 4 TRACKLOOP 4 1/4 .25");
    expect(options).toMatchObject({ fps: 4, shots: [{ move: "-1,1/4" }] });
    expect(frames).toBe(4);
  });

  test("AUTOFIT follows the pattern", () => {
    expect(follow("AUTOFIT STOP 9").options.camera).toBe("follow");
  });
});

describe("time", () => {
  test.each([
    ["GPS 5 LOOP 20", { fps: 5, ticks: 20 }],
    ["GPS 5 STOP 20", { ticks: 21, plays: 1 }],
    ["GPS 5 STEP 4 STARTFROM 8 LOOP 48", { fps: 50, every: 4, from: 9, ticks: 40 }],
    ["STEP 8 STOP 20", { every: 8, ticks: 25 }],
    ["GPS 10 LOOP 30 T 30 PAUSE 2", { ticks: 31, hold: 2 }],
    ["GPS 10 PAUSE 2 T 10 PAUSE 1.5", { ticks: 11, holdFirst: 2, hold: 1.5 }],
  ])("%s", (script, wanted) => {
    expect(follow(script).options).toMatchObject(wanted);
  });

  test("waypoints are shots, and their strings are captions", () => {
    const script =
      'WIDTH 200 HEIGHT 200 GPS 10 ZOOM 20 T 20 X 5 Y 5 "Off at #G" PAUSE 1 ZOOM 4 "Back\\nout" T 30';
    const { options, space, lastView } = follow(script);
    expect(options.shots).toMatchObject([
      { at: "2,1", width: 10, tick: 1, time: 0 },
      { at: "-3,6", width: 10, tick: 21, time: 2 },
      { at: "-3,6", width: 50, tick: 21, time: 3 },
      { at: "-3,6", width: 50, tick: 31 },
    ]);
    expect(options.notes).toEqual([
      { time: "0-2", text: "Off at {gen}" },
      { time: "2-", text: "Back\\nout" },
    ]);
    expect(lastView).toEqual({ at: [-3, 6], width: 50 });
    expect(secondsOf(space)).toBeCloseTo(4.1, 0);
  });
});

test("labels and arrows count from the top-left cell, with the modifiers before them", () => {
  const script = `ZOOM 16 STOP 30 LABEL 0 0 16 "first"
#C COLOR LABEL 255 0 0 LABELSIZE 24 LABELT 8 20 2 LABELTRACK 1/4 1/4 LABELZOOMRANGE 10 20
#C LABEL 4 6 16 "second" COLOR ARROW Blue ARROW -3 -2 1 1 16`;
  expect(follow(script).options.notes).toEqual([
    { at: "3,1", widths: "7-120", size: 18, text: "first" },
    {
      at: "-1,3",
      ticks: "9-21",
      widths: "24-48",
      move: "-1,1/4",
      colour: "#ff0000",
      size: 24,
      text: "second",
    },
    { at: "5,-2", to: "2,2", widths: "7-120", colour: "#0000ff" },
  ]);
});

describe("PASTE", () => {
  const TRANSFORMS = {
    IDENTITY: (x, y) => [x, y],
    FLIP: (x, y) => [-x, -y],
    FLIPX: (x, y) => [-x, y],
    FLIPY: (x, y) => [x, -y],
    SWAPXY: (x, y) => [y, x],
    SWAPXYFLIP: (x, y) => [-y, -x],
    RCW: (x, y) => [-y, x],
    RCCW: (x, y) => [y, -x],
  };
  const pastedBy = (script) => {
    const { space } = follow(script, ..."--grid none --ticks 1 --out a.csv".split(" "));
    return space
      .text("a.csv")
      .match(/(?<=^1,)-?\d+,-?\d\d+/gm)
      .sort();
  };
  const toCell = ([x, y]) => `${3 - y},${1 + x}`;

  test.each(Object.keys(TRANSFORMS))("turns about the drawing's corner with %s", (name) => {
    const cells = [
      [1, 1],
      [2, 1],
      [3, 1],
      [1, 2],
    ].map(([x, y]) => TRANSFORMS[name](x, y));
    const wanted = cells.map(([x, y]) => toCell([x + 20, y + 7]));
    expect(pastedBy(`PASTE $b3o$bo! 20 7 ${name}`)).toEqual(wanted.sort());
  });

  test("takes a name from RLE, and a number of generations", () => {
    const wanted = [
      [21, -1],
      [21, 0],
      [21, 1],
    ].map(toCell);
    expect(pastedBy("RLE bar 3o! PASTE bar[1] 20 0")).toEqual(wanted.sort());
  });
});

test("the theme is the nearest of ours, and colours and GRID are kept", () => {
  expect(follow("THEME Fire STOP 1").options).toMatchObject({ theme: "ember", lines: false });
  const { options } = follow(
    "GRID COLOR ALIVE Red COLOR BACKGROUND #102030 COLOR GRID 1 2 3 STOP 1",
  );
  expect(options).toMatchObject({ alive: "#ff0000", dead: "#102030", lines: "#010203" });
});

describe("--script", () => {
  const TOUR =
    'GPS 8 ZOOM 12 THEME 2 LABEL 0 0 12 "it\'s \\"here\\"" PASTE 2o$2o! 9 0 T 8 X 3 "go" T 12 ZOOM 6';

  test("reports options that make the same film, as flags and in a manifest", () => {
    const { space, options } = follow(TOUR);
    const [, flags] = /; chose (.*)/.exec(space.ok("run a.rle --script").stderr);
    expect(space.shell(`life run a.rle ${flags} --out b.gif`).status).toBe(0);
    space.write(
      "life.json",
      JSON.stringify({ animations: [{ pattern: "a.rle", out: "c.gif", ...options }] }),
    );
    space.ok("batch --manifest life.json");
    expect(["b.gif", "c.gif"].map((name) => space.read(name).equals(space.read("a.gif")))).toEqual([
      true,
      true,
    ]);
  });

  test("gives way to the user's options, and keeps the user's notes", () => {
    const { options, frames } = follow(
      TOUR,
      ..."--theme paper --camera whole --ticks 5 --note text=mine".split(" "),
    );
    expect(options).toMatchObject({ theme: "paper", camera: "whole", fps: 8 });
    expect(options.shots).toBeUndefined();
    expect(options.notes.map(({ text }) => text)).toEqual(["mine", "go", 'it\'s "here"']);
    expect(frames).toBe(5);
  });

  test("leaves the rest to --auto", () => {
    const { choice, options } = follow("THEME Fire", "--auto");
    expect(choice).toMatch(/^LifeViewer script; .*spaceship/);
    expect(options).toMatchObject({ theme: "ember", seamless: true });
  });

  test("lists what it did not follow in one warning, and is silent about the page", () => {
    const { warnings } = follow(
      "AUTOSTART THUMBSIZE 2 ANGLE 45 STARS ZOOM 8 PASTET 9 PASTE o! 9 9 STOP 2",
    );
    expect(warnings).toEqual([
      "the script was followed except for ANGLE, STARS and PASTE after the start",
    ]);
  });

  test.each([
    ["STOP 5 T 9 ZOOM 2", [], "the waypoints after the end"],
    ['T 4 PAUSE 1 "wait" T 8 "go"', ["--camera=follow"], "the caption of a PAUSE"],
    ['STOP 1 LABEL 0 0 8 "a"', ["--flip=vertical"], "its places"],
  ])("says what it drops of %s %s", (script, more, dropped) => {
    expect(follow(script, ...more).warnings).toEqual([expect.stringContaining(dropped)]);
  });

  test("drops an invisible label, and does not blame the user for the script's text", () => {
    const { options, warnings } = follow('STOP 1 "go at=3" LABELALPHA 0 LABEL 0 0 8 "a"');
    expect([options.notes, warnings]).toEqual([[{ text: "go at=3" }], []]);
  });

  test("says that a comparison of several files follows only the first's", () => {
    const space = workspace({ "a.rle": withScript("LOOP 4"), "b.rle": withScript("LOOP 9") });
    const [{ frames, warnings }] = space.summaries("compare a.rle b.rle --script");
    expect([frames, warnings]).toEqual([4, [expect.stringContaining("the script of a.rle")]]);
  });

  test("warns if there is no script, and without it a script is not followed", () => {
    const space = workspace({ "a.rle": withScript("GPS 3 LOOP 4") });
    expect(space.ok("run glider --script").stderr).toContain("--script has no effect");
    expect(space.summaries("run a.rle")[0].frames).toBe(70);
  });

  test("works in compare, batch and info", () => {
    const space = workspace({ "a.rle": withScript("GPS 3 LOOP 4 PASTE 2o$2o! 20 0") });
    expect(space.summaries("compare a.rle --rule Life --rule HighLife --script")[0].frames).toBe(4);
    expect(space.summaries("batch a.rle --script --out out/{name}.gif")[0].frames).toBe(4);
    expect(space.summaries("info a.rle --script")[0].population).toBe(9);
  });
});
