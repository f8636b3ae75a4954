// Builds the studio's page, as one file with a slot for the film that `life studio` fills in.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** The page reads the table of options, but never runs an encoder or a reader that it leads to. */
const withoutLazyModules = {
  name: "without-lazy-modules",
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, ({ kind }) =>
      kind === "dynamic-import" ? { path: "about:blank", external: true } : undefined,
    );
  },
};

async function bundle(entry, options) {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [`src/studio/${entry}`],
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

/** `forBrowser` has the settings that the library for a browser is bundled with. */
export async function buildStudio(forBrowser, licences) {
  const [worker, script, style] = await Promise.all([
    bundle("worker/index.ts", forBrowser),
    bundle("main.tsx", { ...forBrowser, plugins: [...forBrowser.plugins, withoutLazyModules] }),
    bundle("style.css", { bundle: true }),
  ]);
  const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  // Only this script and this style may run, and nothing may be fetched.
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(style)}`,
    "worker-src blob:",
    "img-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  if (/<!--|<\/?script/i.test(script))
    throw new Error("The studio's script would end its element.");
  const packedWorker = gzipSync(worker, { level: 9 }).toString("base64");
  const slots = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`,
    style: `<style>${style}</style>`,
    scripts: [
      `<script id="worker" type="application/gzip">${packedWorker}</script>`,
      `<script>${script}</script>`,
      `<script id="licences" type="text/plain">\n${licences}</script>`,
    ].join("\n"),
  };
  const page = readFileSync("src/studio/page.html", "utf8");
  mkdirSync("dist/studio", { recursive: true });
  writeFileSync(
    "dist/studio/page.html",
    // An old page is compared with CRLF read as LF, so one with any CRLF would never match.
    page.replace(/<!--(\w+)-->/g, (slot, name) => slots[name] ?? slot).replaceAll("\r\n", "\n"),
  );
}
