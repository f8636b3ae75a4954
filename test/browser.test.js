// The package's browser export, bundled as a user would, beside the library in Node.
import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import * as inNode from "../dist/lib/index.js";
import { decodeApng, differingFrames } from "./support/animations.js";
import { useChromium } from "./support/chromium.js";
import { inProject } from "./support/command.js";
import { decodePng } from "./support/pictures.js";
import { has } from "./support/programs.js";

/**
 * One call of the library, with plain data in and out. It is run in Node, on a page and in a
 * worker.
 */
async function call(life, [name, input, options]) {
  try {
    const pattern = input.bytes ? await life.parsePattern(Uint8Array.from(input.bytes)) : input;
    if (name !== "ticks") {
      const result = await life[name](pattern, options);
      return result instanceof Uint8Array ? [...result] : result;
    }
    const all = [];
    for await (const tick of life.ticks(pattern, options)) all.push(tick);
    return all;
  } catch (error) {
    if (!(error instanceof life.LifeError)) throw error;
    return { code: error.code, message: error.message, remedy: error.remedy };
  }
}

/** Bundles a program that imports the package, with no setting but the platform. */
function bundle(from) {
  const input = `import * as life from "${from}";
    const call = ${call.toString()};
    globalThis.life = life;
    globalThis.callLife = (given) => call(life, given);
    if (!globalThis.document) onmessage = async ({ data }) => postMessage(await callLife(data));`;
  const { stdout, stderr, status } = spawnSync(
    inProject("node_modules/.bin/esbuild"),
    ["--bundle", "--platform=browser"],
    {
      input,
      cwd: inProject("."),
      encoding: "utf8",
      maxBuffer: 2 ** 24,
    },
  );
  expect([status, stderr]).toEqual([0, ""]);
  return stdout;
}

test("both names of the export bundle with no warning, and with nothing of Node's", () => {
  const program = bundle("tidy-life");
  expect(program).not.toMatch(/["']node:/);
  expect(bundle("tidy-life/browser")).toBe(program);
});

test("a test runner that only pretends to be a browser still gets Node's library", () => {
  const program = 'import { renderToFile } from "tidy-life"; console.log(typeof renderToFile);';
  const words = ["--conditions=browser", "--input-type=module", "--eval", program];
  expect(spawnSync(process.execPath, words, { cwd: inProject("."), encoding: "utf8" }).stdout).toBe(
    "function\n",
  );
});

const bytesOf = (content) => ({ bytes: [...Buffer.from(content)] });
const GLIDER = "#N Café\nx = 3, y = 3\nbo$2bo$3o!";
const OWN_RULE =
  "x = 2, y = 1, rule = Drift\n2A!\n\n@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n";

const SAME_AS_IN_NODE = [
  ["render", "stairs", { ticks: 70 }],
  ["render", "Stairs.csv", { ticks: 4, format: "svg", size: 200 }],
  ["render", "r-pentomino", { auto: true, size: 160, duration: 1 }],
  [
    "render",
    "acorn",
    { camera: "zoom-out", duration: 1, shade: "age", chart: "population", size: 200 },
  ],
  ["render", "hex-flower", { ticks: 4, size: 150, format: "svg", trail: 2 }],
  ["render", "random", { rule: "R5,C0,M1,S34..58,B34..45,NM", grid: 64, ticks: 5, size: 128 }],
  ["render", "wire-circuit", { ticks: 4, size: 200, legend: true }],
  ["render", "text:Hi", { ticks: 3, size: 120, format: "webp" }],
  ["render", "acorn", { camera: "zoom-out", duration: 1, smooth: true, glow: true, size: 99 }],
  ["render", "toad", { ticks: 4, tile: "round", dissolve: 0.2, size: 90, format: "webp" }],
  ["render", "xq4_153", { from: 1e9, grid: "none", ticks: 1, format: "mc" }],
  ["render", bytesOf(OWN_RULE), { ticks: 4, grid: 8, format: "csv" }],
  [
    "render",
    "glider",
    {
      add: ["at=1,12 rotate=90 pattern=glider"],
      notes: ["part=1,1:3,3 text=планер", "at=9,9 to=4,12 text=→ Ω", "text=Generation {gen}"],
      axes: true,
      camera: "whole",
      ticks: 4,
      size: 200,
    },
  ],
  ["render", bytesOf(`${GLIDER}\n#C [[ ZOOM 16 STOP 3 LABEL 0 0 16 "a" ]]`), { script: true }],
  ["compare", ["glider", "lwss"], { seamless: true, size: 240 }],
  ["compare", ["stairs"], { rules: ["Life", "Seeds"], ticks: 3, size: 240, format: "svg" }],
  ["analyse", "gosper-gun", {}],
  ["analyse", bytesOf(gzipSync(GLIDER)), {}],
  ["analyse", bytesOf(Buffer.from(GLIDER, "latin1")), {}],
  ["analyse", bytesOf(Buffer.from(GLIDER, "utf16le")), {}],
  ["analyse", bytesOf(gzipSync(GLIDER).subarray(0, 30)), {}],
  ["ticks", bytesOf(`x = 9000, y = 1\n${"2ob".repeat(3000)}!`), { ticks: 1, grid: "none" }],
  ["ticks", bytesOf("r;c\n1;1\n1;2\n1;3\n"), { ticks: 2 }],
  ["loadPattern", "pulsar", {}],
  ["render", "glider", { ticks: [1, { a: 2 }] }],
];

describe.skipIf(!has("chromium"))("in Chromium", () => {
  const scripts = {};
  const chromium = useChromium(scripts);
  beforeAll(async () => {
    scripts["/life.js"] = bundle("tidy-life");
    await chromium.page.addScriptTag({ url: "/life.js" });
  });

  const onPage = (given) => chromium.page.evaluate((each) => globalThis.callLife(each), given);
  const inWorker = (given) =>
    chromium.page.evaluate((each) => {
      const worker = (globalThis.worker ??= new Worker("/life.js"));
      worker.postMessage(each);
      return new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      });
    }, given);

  describe.each([
    ["on a page", onPage],
    ["in a worker", inWorker],
  ])("%s", (_, inBrowser) => {
    test.each(SAME_AS_IN_NODE)("%s gives what it does in Node (%#)", async (...given) => {
      const wanted = await call(inNode, given);
      const isMeantToFail = given[1].bytes?.length === 30 || Array.isArray(given[2].ticks);
      expect(wanted.remedy !== undefined).toBe(isMeantToFail);
      expect(JSON.stringify(await inBrowser(given)) === JSON.stringify(wanted)).toBe(true);
    });

    test("PNGs and APNGs have the same pixels, and a PNG is read as a pattern", async () => {
      const both = async (format) => {
        const given = ["render", "pulsar", { ticks: 3, size: 150, dead: "transparent", format }];
        return [Buffer.from(await inBrowser(given)), Buffer.from(await call(inNode, given))];
      };
      for (const format of ["png", "sheet"]) {
        const [made, wanted] = (await both(format)).map(decodePng);
        expect(differingFrames([made], [wanted])).toEqual([]);
      }
      const [made, wanted] = (await both("apng")).map(decodeApng);
      expect(differingFrames(made.frames, wanted.frames)).toEqual([]);
      expect(made.delays).toEqual(wanted.delays);

      const options = {
        grid: 5,
        cell: 1,
        ticks: 1,
        format: "png",
        alive: "black",
        label: false,
        margin: 0,
        lines: false,
      };
      const picture = bytesOf(await inNode.render("glider", options));
      expect(await inBrowser(["analyse", picture, {}])).toMatchObject({ format: "png", period: 4 });
    });

    test.each([
      ["glider", { format: "mp4" }, "usage", /browser cannot make a video.*webp/],
      ["glider", { format: "webm", auto: true }, "usage", /browser cannot make a video/],
      ["glider", { format: "frames" }, "usage", /many files.*sheet/],
      ["glider", { rule: "rules/My.rule" }, "usage", /browser cannot open a rule file/],
      ["glider", { format: "webp", maxBytes: 500 }, "limit", /--max-bytes/],
      ["patterns/a.rle", {}, "input", /no such file.*parsePattern/],
      ["glidr", {}, "input", /Did you mean glider/],
    ])("%s with %j is a LifeError", async (pattern, options, code, words) => {
      const error = await inBrowser(["render", pattern, options]);
      expect([error.code, `${error.message} ${error.remedy}`]).toEqual([
        code,
        expect.stringMatching(words),
      ]);
    });
  });

  test("a long run lets the page's timers run, reports progress and can be aborted", async () => {
    const outcome = await chromium.page.evaluate(async () => {
      const stages = new Set();
      const controller = new AbortController();
      const onProgress = ({ stage }) => {
        stages.add(stage);
        setTimeout(() => controller.abort());
      };
      const options = { grid: 1000, edges: "wrap", ticks: 90_000 };
      const error = await globalThis.life
        .render("random", options, { signal: controller.signal, onProgress })
        .catch((thrown) => thrown);
      return [error.name, ...stages];
    });
    expect(outcome).toEqual(["AbortError", "rendering"]);
  });
});
