import { crc32, deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { render } from "../../dist/lib/index.js";
import { samePng } from "../../src/encode/png/compare.ts";
import { NODE } from "../../src/io/platform.ts";

const still = async (options) =>
  Buffer.from(await render("glider", { format: "png", ticks: 1, grid: 7, size: 61, ...options }));

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** pngjs reads interlaced files but does not write them. */
function interlaced({ width, height, data }) {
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

const saved = (options) => (picture) => PNG.sync.write(picture, options);

test.each([
  ...[0, 1, 2, 3, 4].map((filterType) => [`filter ${filterType}`, {}, saved({ filterType })]),
  ["RGB", {}, saved({ colorType: 2 })],
  ["grey", { theme: "mono", lines: false, label: false }, saved({ colorType: 0 })],
  ["transparency", { background: "transparent" }, saved({})],
  ["interlacing", {}, interlaced],
])("a PNG saved again with %s is the same, until one pixel changes", async (_, options, save) => {
  const fresh = await still(options);
  const picture = PNG.sync.read(fresh);
  expect(await samePng(save(picture), fresh, NODE.system)).toBe(true);
  picture.data.fill(0x80, picture.data.length - 4);
  expect(await samePng(save(picture), fresh, NODE.system)).toBe(false);
});

test("a PNG that is damaged or cut short differs", async () => {
  const fresh = await still();
  const damaged = Buffer.from(fresh);
  damaged[damaged.length - 30] ^= 1;
  for (const old of [damaged, fresh.subarray(0, -20), fresh.subarray(0, 10), Buffer.alloc(0)])
    expect(await samePng(old, fresh, NODE.system)).toBe(false);
});
