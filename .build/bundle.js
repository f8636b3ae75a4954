// Bundles the command, the library for Node, the library for a browser and the studio.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildStudio } from "./studio.js";
import { buildWasm } from "./wasm.js";

const shared = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

/**
 * What every run needs goes inside each bundle, since many small files are slow to load. Besides,
 * gifenc's exports differ between Node and bundlers, so no user's tools are left to find them.
 */
const INLINED = [
  "gifenc",
  "color-name",
  "dequal",
  "object-inspect",
  "encoding-japanese",
  "@exodus/bytes",
];
/**
 * WebP's glue code is an ES module, which the command's bundle could not import. Its WebAssembly
 * stays in its package.
 */
const INLINED_FOR_COMMAND = ["commander", "@jsquash/webp"];
/** The library for a browser has all that it uses inside it, so it needs no bundler's settings. */
const INLINED_FOR_BROWSER = [
  "papaparse",
  "@noble/hashes",
  "fontkit",
  "fflate",
  "restructure",
  "unicode-properties",
  "unicode-trie",
];
const INLINED_FOR_STUDIO = ["preact", "@preact/signals", "comlink", "idb-keyval"];
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const dependenciesExcept = (names) =>
  Object.keys(dependencies).filter((name) => !names.includes(name));

/** commander loads child_process, and with it half of Node, for a feature that is not used here. */
const lazyChildProcess = {
  name: "lazy-child-process",
  setup(plugin) {
    plugin.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules.commander./.test(importer)
        ? { path, namespace: "lazy" }
        : { path, external: true },
    );
    plugin.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, key) => require("${path}")[key] });`,
    }));
  },
};

/**
 * Of encoding-japanese only the detector is used, and its converters' tables would slow each start.
 * object-inspect can do without Node's `util`, which an ES module could not require.
 */
const withoutUnusedParts = {
  name: "without-unused-parts",
  setup(plugin) {
    const converters = /encoding-japanese.src.(encoding-convert|kana-case-table)\.js$/;
    for (const filter of [converters, /object-inspect.util\.inspect\.js$/])
      plugin.onLoad({ filter }, () => ({ contents: "" }));
  },
};

/**
 * WebP's glue copies a picture into its WebAssembly a byte at a time, which takes a fifth as long
 * as compressing it.
 */
const quickWebpCopy = {
  name: "quick-webp-copy",
  setup(plugin) {
    plugin.onLoad({ filter: /webp_enc\.js$/ }, ({ path }) => {
      const [before, after] = readFileSync(path, "utf8").split(
        "for(var i=0;i<length;++i){HEAPU8[ptr+i]=value[i]}",
      );
      if (!after) throw new Error("WebP's glue has changed. See if it still needs this plugin.");
      return { contents: `${before}HEAPU8.set(value,ptr)${after}` };
    });
  },
};

const command = {
  ...shared,
  // In CommonJS a module behind a dynamic import is set up only if it is reached.
  format: "cjs",
  supported: { "dynamic-import": false },
  external: dependenciesExcept([...INLINED, ...INLINED_FOR_COMMAND]),
  plugins: [lazyChildProcess, withoutUnusedParts, quickWebpCopy],
  // Short names start 2 ms sooner. To read a profile, turn this off.
  minify: true,
  lineLimit: 200,
  define: { "import.meta.dirname": "__dirname" },
  // The glue reads import.meta.url only to find its WebAssembly, which it is given.
  logOverride: { "empty-import-meta": "silent" },
};

const patterns = Object.fromEntries(
  readdirSync("patterns").map((file) => [file, readFileSync(`patterns/${file}`, "utf8")]),
);

const forBrowser = {
  ...shared,
  platform: "browser",
  target: "es2023",
  plugins: [withoutUnusedParts, quickWebpCopy],
  // WebP's glue would otherwise send a user's bundler looking for a file beside it.
  define: { BUNDLED_PATTERNS: JSON.stringify(patterns), "import.meta": '{ "url": "about:blank" }' },
};

function joinLicences(packages) {
  const notices = packages.map((name) => {
    const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
    return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
  });
  return notices.join("\n\n");
}

for (const folder of ["dist/cli", "dist/lib", "dist/browser"])
  rmSync(folder, { recursive: true, force: true });

await buildWasm();
await Promise.all([
  // start.ts runs this one as a function. Wrapping it here saves a copy of its text at each start.
  build({
    ...command,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli/life.cjs",
    banner: { js: '(function (require, __dirname) {"use strict";' },
    footer: { js: "})" },
  }),
  ...["worker", "frame-worker"].map((name) =>
    build({
      ...command,
      entryPoints: [`src/jobs/threads/${name}.ts`],
      outfile: `dist/cli/${name}.cjs`,
    }),
  ),
  build({
    ...shared,
    entryPoints: ["src/cli/start.ts"],
    outfile: "dist/cli/start.cjs",
    format: "cjs",
  }),
  build({
    ...shared,
    entryPoints: ["src/index.ts"],
    outdir: "dist/lib",
    format: "esm",
    splitting: true,
    external: dependenciesExcept(INLINED),
    plugins: [withoutUnusedParts],
  }),
  build({
    ...forBrowser,
    entryPoints: ["src/browser/index.ts"],
    outdir: "dist/browser",
    format: "esm",
    splitting: true,
  }),
  // The page is handed on alone, so it carries the licences itself.
  buildStudio(
    forBrowser,
    [
      readFileSync("LICENSE", "utf8"),
      readFileSync("src/font/OFL.txt", "utf8"),
      readFileSync("node_modules/@jsquash/webp/codec/LICENSE.codec.md", "utf8"),
      joinLicences([...INLINED, "@jsquash/webp", ...INLINED_FOR_BROWSER, ...INLINED_FOR_STUDIO]),
    ].join("\n\n"),
  ),
]);

const bundle = readFileSync("dist/cli/life.cjs");
if (bundle.some((byte) => byte > 0x7f))
  throw new Error("Write non-ASCII characters in regular expressions as \\u escapes.");

writeFileSync(
  "dist/LICENSES.txt",
  joinLicences([...INLINED, ...INLINED_FOR_COMMAND, ...INLINED_FOR_BROWSER]),
);

const SCRAP = "dist/warm-up";
const NOTES = ["time=0-1;text={gen}", "at=1,1;to=5,5;text=a", "box=1,1:5,5;text=b", "part=1,1:9,9"]
  .map((note) => `--note ${note}`)
  .join(" ");
// Typical runs, so that the cache holds the functions that they compile. Each adds to the last.
const TYPICAL = [
  `run stairs --out ${SCRAP}/a.gif`,
  "run gosper-gun --grid none --from 1e9 --ticks 1 --format stats --out -",
  `run random --grid 100 --edges wrap --ticks 1 --out ${SCRAP}/soup.rle`,
  `run ${SCRAP}/soup.rle --from 100 --ticks 1 --format rle --out -`,
  `run random --rule B3/S2-i34q --grid 300 --edges open --ticks 1 --out ${SCRAP}/open.rle`,
  `run ${SCRAP}/open.rle --grid none --from 100 --ticks 1 --out ${SCRAP}/later.rle`,
  "info r-pentomino",
  `run stairs --out ${SCRAP}/b.gif ${NOTES}`,
  `run gosper-gun --seamless --out ${SCRAP}/c.gif ${NOTES}`,
];
for (const line of TYPICAL)
  execFileSync(process.execPath, [".build/warm-up.cjs", ...line.split(" ")], { stdio: "pipe" });
rmSync(SCRAP, { recursive: true });
