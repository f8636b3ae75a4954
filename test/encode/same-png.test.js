import { crc32, deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import { isSamePng } from "../../src/encode/png/compare.ts";
import { NODE } from "../../src/io/platform.ts";

const renderStill = async (options) =>
  Buffer.from(await render("glider", { format: "png", ticks: 1, grid: 7, size: 61, ...options }));

function matches(old, newPng) {
  const file = { size: old.length, read: (at, length) => old.subarray(at, at + length) };
  return isSamePng(file, [newPng], NODE.system);
}

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** pngjs reads interlaced files but does not write them. */
function saveInterlaced({ width, height, data }) {
  const passes = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"];
  const bytes = [];
  for (const [left, top, across, down] of passes.map((pass) => Array.from(pass, Number))) {
    for (let y = top; y < height; y += down) {
      bytes.push(0);
      for (let x = left; x < width; x += across)
        bytes.push(...data.subarray(4 * (y * width + x)).subarray(0, 4));
    }
  }
  const plain = PNG.sync.write({ width, height, data });
  const header = Buffer.concat([plain.subarray(16, 28), Buffer.of(1)]);
  const png = Buffer.concat([
    plain.subarray(0, 8),
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.from(bytes))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  expect(PNG.sync.read(png).data).toEqual(data);
  return png;
}

const saveWith = (options) => (picture) => PNG.sync.write(picture, options);

test.each([
  ...[0, 1, 2, 3, 4].map((filterType) => [`filter ${filterType}`, {}, saveWith({ filterType })]),
  ["RGB", {}, saveWith({ colorType: 2 })],
  ["grey", { theme: "mono", lines: false, label: false }, saveWith({ colorType: 0 })],
  ["transparency", { background: "transparent" }, saveWith({})],
  ["interlacing", {}, saveInterlaced],
])("a PNG saved again with %s is the same, until one pixel changes", async (_, options, save) => {
  const newPng = await renderStill(options);
  const picture = PNG.sync.read(newPng);
  expect(await matches(save(picture), newPng)).toBe(true);
  picture.data.fill(0x80, picture.data.length - 4);
  expect(await matches(save(picture), newPng)).toBe(false);
});

test("a PNG that is damaged or cut short differs", async () => {
  const newPng = await renderStill();
  const damaged = Buffer.from(newPng);
  damaged[damaged.length - 30] ^= 1;
  for (const old of [damaged, newPng.subarray(0, -20), newPng.subarray(0, 10), Buffer.alloc(0)])
    expect(await matches(old, newPng)).toBe(false);
});
