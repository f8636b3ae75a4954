// What --smooth shows. time.test.js has the properties of its plan.
import { expect, test } from "vitest";
import { differingFrames } from "../support/animations.js";
import { workspace } from "../support/command.js";
import { apng, cropOf, png } from "../support/drawn.js";
import { stepsOf, sum } from "../support/numbers.js";
import { cellsAt, CONWAY, next, toCsv } from "../support/oracle.js";
import { distanceBetween, GREEN, inkedBoxOf, inkOf, rgbaAt, WHITE } from "../support/pictures.js";

const BARE = "--margin 0 --no-label --no-lines";
/** How green a pixel is, from 0 to 1. */
const inkAt = (frame, x, y) => (255 - rgbaAt(frame, x, y)[0]) / (255 - 0x22);

test("a cell that is born grows in, one that dies fades out, and one that stays is unchanged", () => {
  const { frames } = apng(`blinker -g 3 --cell 40 ${BARE} --ticks 2 --duration 0.6 --smooth`);
  expect(frames).toHaveLength(15);
  const born = frames.map((frame) => cropOf(frame, { x: 40, y: 20, width: 40, height: 1 })[0]);
  const widths = born.map((row) => row.split(GREEN).length - 1);
  expect(widths).toEqual(widths.toSorted((a, b) => a - b));
  expect([widths[0], widths.at(-1)]).toEqual([0, 40]);
  expect(new Set(widths).size).toBeGreaterThan(9);

  const dying = frames.map((frame) => inkAt(frame, 20, 60));
  expect(dying).toEqual(dying.toSorted((a, b) => b - a));
  expect([dying[0], dying[7], dying.at(-1)]).toEqual([1, expect.closeTo(0.5, 1), 0]);
  // The fade starts gently.
  expect(dying[0] - dying[1]).toBeLessThan((dying[7] - dying[8]) / 3);
  for (const frame of frames) {
    expect([frame.at(60, 60), frame.at(20, 20)]).toEqual([GREEN, WHITE]);
    expect(inkOf(frame).amount / 40 ** 2).toBeCloseTo(3, 1);
  }
});

test.each([
  "stairs -g 30 --cell 6 --ticks 40",
  "random -g 50 --edges wrap --cell 4 --from 7 --ticks 300 --duration 1",
  "random -g 30 --edges wrap --cell 5 --rule 345/2/4 --ticks 9",
  "wire-circuit -g 40x20 --cell 5 --ticks 9",
  "r-pentomino -g 30 --cell 6 --ticks 21 --shade change",
])("the first frame and the last are those of the plain film: %s", (line) => {
  const [plain, smooth] = ["", " --smooth"].map((more) => apng(`${line} ${BARE}${more}`).frames);
  for (const at of [0, -1]) expect(distanceBetween(smooth.at(at), plain.at(at))).toBeLessThan(0.1);
});

test("each cell is as bright as its share of the generations around the frame's time", () => {
  const worlds = [cellsAt("1,0", "2,0", "0,1", "1,1", "1,2")];
  while (worlds.length < 40) worlds.push(next(worlds.at(-1), CONWAY));
  const space = workspace({ "a.csv": toCsv(worlds[0]) });
  const line = `-g 60 --offset 30,30 --cell 2 ${BARE} --ticks 37 --duration 1 --smooth`;
  const { frames } = apng(`${space.path("a.csv")} ${line}`);
  const corner = inkedBoxOf([frames[0]]);
  // There are 1.5 generations to a frame, so every other frame lies halfway between two.
  for (let frame = 3; frame < 24; frame += 2) {
    const before = Math.floor(1.5 * frame);
    for (let cell = 0; cell < 40 * 40; cell++) {
      const [x, y] = [(cell % 40) - 20, Math.floor(cell / 40) - 20];
      const alive = [0, 1].filter((step) => worlds[before + step].has(`${x},${y}`)).length;
      const ink = inkAt(frames[frame], corner.x + 2 * x, corner.y + 2 * y);
      if (alive === 1) expect(Math.abs(ink - 0.55)).toBeLessThan(0.06);
      else expect(ink).toBe(alive / 2);
    }
  }
});

test.each([75, 100, 200, 1234, 48_001])(
  "a blinker does not strobe at %d ticks a second",
  (ticks) => {
    const { frames } = apng(`blinker -g 3 --cell 4 ${BARE} --ticks ${ticks} --duration 1 --smooth`);
    const arms = frames.slice(1, -1).flatMap((frame) => [inkAt(frame, 1, 5), inkAt(frame, 5, 1)]);
    expect(Math.max(...arms) - Math.min(...arms)).toBeLessThan(0.05);
    // It is lifted above its half share, or what is active would be dim beside what is still.
    expect(Math.min(...arms)).toBeGreaterThan(0.6);
  },
);

test("a glider moves evenly where the plain film judders", () => {
  const spreadOf = (more) => {
    const line = `glider -g 120 --offset 110,3 --cell 2 ${BARE} --ticks 200 --duration 4 --fps 25`;
    const middles = apng(line + more).frames.map((frame) => inkOf(frame));
    const places = middles.slice(1, -1).map(({ x, y }) => x + y);
    const steps = stepsOf(places);
    return Math.max(...steps) / Math.min(...steps);
  };
  expect(spreadOf("")).toBeGreaterThan(2.5);
  expect(spreadOf(" --smooth")).toBeLessThan(1.4);
});

test.each([
  ["--ticks 10", 25, 1000],
  ["--ticks 10 --fps 50", 50, 1000],
  ["--ticks 10 --interval 0.2", 50, 2000],
  ["--ticks 10 --interval 0.2 --fps 10", 20, 2000],
  ["--ticks 10 --interval 0.01", 10, 100],
  ["--ticks 100 --every 10", 25, 1000],
  ["--duration 2", 50, 2000],
  ["--ticks 7 --duration 2 --interval 0.1", 20, 2000],
  ["--seamless --duration 4", 100, 4000],
  ["--ticks 10 --hold 1 --hold-first 0.5", 25, 2500],
])("with %s it has %d frames and lasts %d ms", (options, count, milliseconds) => {
  const { delays } = apng(`glider --size 40x40 --smooth ${options}`);
  expect([delays.length, sum(delays)]).toEqual([count, milliseconds]);
});

test("the label and the chart show the nearest whole tick", () => {
  const line = "r-pentomino -g 20 --cell 8 --ticks 3 --label {tick}:{pop} --chart population";
  const [plain, smooth] = ["", " --smooth --duration 0.52"].map((more) => apng(line + more));
  const { width, height } = plain;
  const textOf = (frame) =>
    [
      cropOf(frame, { width, height: 14 }),
      cropOf(frame, { y: height - 50, width, height: 50 }),
    ].join();
  const ticks = smooth.frames.map((frame) => 1 + plain.frames.map(textOf).indexOf(textOf(frame)));
  expect(ticks.join("")).toBe("1112222223333");
});

test("a flight between far views shows both ends on its way", () => {
  const space = workspace({ "a.csv": "r,c\n" + [0, 600].flatMap(blockAt).join("\n") });
  const line = `${space.path("a.csv")} --duration 2 --size 120x120 ${BARE}`;
  const countEmpty = (...more) => {
    const shots = ["--shot", "at=0,0 width=12", "--shot", "at=0,600 width=12"];
    const boxes = apng(line, ...shots, ...more).frames.map((frame) => inkedBoxOf([frame]));
    return [boxes.filter((box) => !box).length, Math.max(...boxes.map((box) => box?.width ?? 0))];
  };
  expect(countEmpty()[0]).toBeGreaterThan(30);
  const [empty, widest] = countEmpty("--smooth");
  expect(empty).toBe(0);
  expect(widest).toBeGreaterThan(80);
});

function blockAt(column) {
  return [0, 1].flatMap((r) => [column, column + 1].map((c) => `${r},${c}`));
}

test.each([290, 410, 650, 1130])("a lattice seen %d cells wide makes no moire", (width) => {
  const rows = `${"2o3b".repeat(300)}$`.repeat(2);
  const space = workspace({ "a.rle": `x = 1500, y = 1500\n${`${rows}3$`.repeat(300)}!` });
  const ripplesOf = (...more) => {
    const line = `${space.path("a.rle")} --ticks 1 --size 96x96 ${BARE}`;
    const picture = png(line, "--shot", `at=750,750 width=${width}`, ...more);
    const means = Array.from({ length: 10 }, (_, at) => inkOf(picture, 8 + 8 * at, 16 + 8 * at));
    const amounts = means.map(({ amount }) => amount / 8 / 96);
    return Math.max(...amounts) - Math.min(...amounts);
  };
  expect(ripplesOf("--smooth")).toBeLessThan(ripplesOf() / 2);
});

test.each(["", " --shade age", " --shade objects"])(
  "from afar, still cells keep their colour in a blend%s",
  (more) => {
    const space = workspace({
      "a.rle": `x = 4, y = 2\n${"2o30b".repeat(9)}$${"2o30b".repeat(9)}!`,
    });
    const line = `${space.path("a.rle")} --from 99 --ticks 90 --duration 0.2 --size 40x40 ${BARE}${more}`;
    const [plain, smooth] = [[], ["--smooth"]].map(
      (option) => apng(line, "--shot", "at=1,130 width=400", ...option).frames,
    );
    for (const frame of smooth) expect(distanceBetween(frame, smooth[0])).toBeLessThan(0.01);
    const hueOf = ({ data }) => {
      const inks = [0, 1, 2].map((channel) =>
        sum([...data].filter((_, at) => at % 4 === channel).map((byte) => 255 - byte)),
      );
      return inks.map((ink) => ink / sum(inks));
    };
    expect(hueOf(smooth[2])).toEqual(hueOf(plain[2]).map((share) => expect.closeTo(share, 1.5)));
  },
);

test("an even --every under B0 leaves out the negative generations", () => {
  const flashing = `block -g 8 --edges wrap --rule B0/S --cell 2 ${BARE} --ticks 21 --every 2`;
  for (const frame of apng(`${flashing} --smooth`).frames) expect(frame.at(0, 0)).toBe(WHITE);
});

test("a table has the same rows with it or without", () => {
  const space = workspace();
  const line = "run glider --ticks 200 --duration 1 --format stats --out -";
  expect(space.ok(`${line} --smooth --fps 50 --glow`).text).toBe(space.ok(line).text);
});

test("a script's speed is kept", () => {
  const space = workspace({ "a.rle": "#C [[ GPS 5 STOP 10 ]]\nbo$2bo$3o!" });
  const line = `${space.path("a.rle")} --script --size 40x40`;
  const [plain, smooth] = [apng(line), apng(`${line} --smooth`)];
  expect(sum(smooth.delays)).toBe(sum(plain.delays));
  expect(smooth.delays[1]).toBe(40);
});

test("--auto fits a smooth film to a weight, and its choice makes the same film", () => {
  const space = workspace();
  const line = "run r-pentomino --smooth --glow --out -";
  const fitted = space.ok(`${line} --auto --max-bytes 400KB`);
  expect(fitted.stdout.length).toBeLessThanOrEqual(400_000);
  const [, flags] = /chose (.*)/.exec(fitted.stderr);
  expect(flags).toContain("--duration 12");
  // It keeps half of its frames, and gives up size instead.
  expect(Number(/--fps (\S+)/.exec(flags)[1])).toBeGreaterThan(12);
  expect(space.ok(`${line} ${flags}`).stdout.equals(fitted.stdout)).toBe(true);
});

test("a far tick is blended like a near one", () => {
  const line = `pulsar --grid none --ticks 4 --duration 0.4 --size 60x60 ${BARE} --smooth --from`;
  const [near, far] = [4, 3e12 + 1].map((tick) => apng(`${line} ${tick}`).frames);
  expect(differingFrames(far, near)).toEqual([]);
});
