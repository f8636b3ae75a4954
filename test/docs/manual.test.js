// The project's own manual: its links lead somewhere, and its commands run as they are written.
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { split } from "shlex";
import { expect, test } from "vitest";
import { inProject, workspace } from "../support/command.js";
import { toHtml } from "../support/pages.js";
import { has } from "../support/programs.js";

const FILES = readdirSync(inProject("docs"), { recursive: true })
  .map((name) => `docs/${name.replaceAll("\\", "/")}`)
  .filter((path) => statSync(inProject(path)).isFile());
const PAGES = ["README.md", ...FILES.filter((path) => path.endsWith(".md"))];
const TUTORIAL = "docs/tutorial.md";
/** The commands on these pages are for developers. */
const DEVELOPERS_PAGES = ["docs/design.md", "docs/performance.md"];

const textOf = (page) => readFileSync(inProject(page), "utf8");

/** The page's relative links and images, each as a path in the project and an anchor. */
function linksOf(page) {
  return [...toHtml(textOf(page)).matchAll(/<\w[^<>]* (?:href|src|srcset)="([^"]*)"/g)]
    .map(([, target]) => target.split("#"))
    .filter(([path]) => !/^\w+:/.test(path))
    .map(([path, anchor]) => ({ path: path ? posix.join(page, "..", path) : page, anchor }));
}

/** The anchors that GitHub gives the page's headings. */
function anchorsOf(page) {
  return [...toHtml(textOf(page)).matchAll(/<h\d>(.*?)<\/h\d>/g)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/<.*?>|&.*?;|[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

/** A fence that the reader is to save has the file's name after its language. */
function fencesOf(page) {
  const fence = /^(`{3,})(\w*) ?(.*)\n([^]*?)^\1\n(\n<!-- life (?=[^>]*--out))?/gm;
  return [...textOf(page).matchAll(fence)].map(([, , language, file, body, block]) => ({
    language,
    file,
    body,
    hasPicture: block !== undefined,
  }));
}

/** The words of each `life` command in a fence, less any video that cannot be made here. */
function commandsOf({ language, body }) {
  if (language !== "sh") return [];
  return body
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => line.startsWith("life ") && (has("ffmpeg") || !/\.(mp4|webm)/.test(line)))
    .map((line) => split(line.replace(/ +# .*/, "")).slice(1))
    .map((words) => (words[0] === "studio" ? [...words, "--no-open"] : words));
}

test.each(PAGES)("every link and image in %s leads somewhere", (page) => {
  const broken = linksOf(page).filter(
    ({ path, anchor }) =>
      !existsSync(inProject(path)) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("every image is shown, and the README lists every page", () => {
  const pathsIn = (page) => linksOf(page).map(({ path }) => path);
  const [linked, listed] = [PAGES.flatMap(pathsIn), pathsIn("README.md")];
  expect(FILES.filter((path) => !path.includes("/.") && !linked.includes(path))).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !listed.includes(page))).toEqual([]);
});

test("the tutorial runs in order with no warning, and gives what it shows", () => {
  // The bundled gun has the same cells as the file that the reader downloads.
  const space = workspace({ "gosperglidergun.rle": textOf("patterns/gosper-gun.rle") });
  const commands = fencesOf(TUTORIAL).flatMap(commandsOf);
  const results = commands.map((words) => space.ok(words));
  expect(results.filter(({ stderr }) => stderr.includes("warning"))).toEqual([]);
  expect(textOf(TUTORIAL)).toContain(`\n${results[0].text}\`\`\``);
  // These match the pictures in the page, which were made from the bundled gun.
  for (const name of ["first.gif", "loop.gif", "notes.gif"]) {
    space.write(name, readFileSync(inProject(`docs/img/${name}`)));
    space.ok([...commands.find((words) => words.includes(name)), "--check"]);
  }
});

// A command with a picture is left to `life docs --check`, which runs the picture's block.
test.each(PAGES.filter((page) => page !== TUTORIAL && !DEVELOPERS_PAGES.includes(page)))(
  "the commands in %s run in order",
  (page) => {
    const space = workspace();
    cpSync(inProject("patterns"), space.path("patterns"), { recursive: true });
    for (const fence of fencesOf(page).filter(({ hasPicture }) => !hasPicture)) {
      if (fence.file) space.write(fence.file, fence.body);
      for (const words of commandsOf(fence)) space.ok(words);
    }
  },
);
