// Rewrites the font's outlines from Inter. Run it by hand: node .build/font.js Inter-Regular.otf
//
// The letters come from @fontsource/inter. That leaves out most arrows and signs, so they come from
// the file that is named, which Debian has in fonts-inter.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const opentype = createRequire(import.meta.url)("opentype.js");

const SOURCE = "node_modules/@fontsource/inter";
const SUBSETS = "latin latin-ext greek cyrillic vietnamese greek-ext cyrillic-ext".split(" ");
const TARGET = "src/font";
const UNITS = 512;

/** Every run has these characters. */
const COMMON = [
  [0x20, 0x7e],
  [0xa1, 0x17f],
  [0x391, 0x3c9],
  [0x410, 0x44f],
  [0x2013, 0x2026],
];
/** These are loaded only for a text that needs one. */
const OTHERS = [
  [0x180, 0x2af], // Latin
  [0x1e00, 0x1eff],
  [0x370, 0x3ff], // Greek
  [0x1f00, 0x1fff],
  [0x400, 0x52f], // Cyrillic
  [0x2190, 0x21ff], // Arrows
  [0x27f5, 0x27fa],
  ...Array.from("ʻʼ‰′″‹›€№√∞≈≠≤≥■□▲▶▼◀◆○●★✓✗", (sign) => Array(2).fill(sign.codePointAt(0))),
];

const open = (path) => opentype.parse(new Uint8Array(readFileSync(path)).buffer);
const subsets = SUBSETS.map((subset) => open(`${SOURCE}/files/inter-${subset}-400-normal.woff`));

/** Digits come in their tabular form, so that a counter does not jitter. */
function glyphOf(character, fonts) {
  const font = fonts.find((each) => each.charToGlyphIndex(character) > 0);
  if (!font) return undefined;
  const index = font.charToGlyphIndex(character);
  const tabular = /\d/.test(character) ? font.substitution.getSingle("tnum", "DFLT") : [];
  return { font, glyph: font.glyphs.get(tabular.find(({ sub }) => sub === index)?.by ?? index) };
}

function outline({ font, glyph }) {
  const steps = glyph.getPath(0, 0, UNITS).commands.filter(({ type }) => type !== "Z");
  const path = steps
    .map(({ type, x1, y1, x2, y2, x, y }) => {
      const numbers = [x1, y1, x2, y2, x, y].filter((number) => number !== undefined);
      return type + numbers.map(Math.round).join(" ");
    })
    .filter((step, at, all) => !(step[0] === "L" && all[at - 1].slice(1) === step.slice(1)));
  return Math.round((glyph.advanceWidth * UNITS) / font.unitsPerEm) + path.join("");
}

function extract(ranges, fonts, known = {}) {
  const glyphs = {};
  for (const [first, last] of ranges) {
    for (let code = first; code <= last; code++) {
      const character = String.fromCodePoint(code);
      const found = !known[character] && glyphOf(character, fonts);
      if (found) glyphs[character] = outline(found);
    }
  }
  return glyphs;
}

const write = (name, json) =>
  writeFileSync(`${TARGET}/${name}`, `${JSON.stringify(json, null, 1)}\n`);
const glyphs = extract(COMMON, subsets);
const others = extract(OTHERS, [...subsets, open(process.argv[2])], glyphs);
write("glyphs.json", { unitsPerEm: UNITS, glyphs });
write("other-glyphs.json", others);
copyFileSync(`${SOURCE}/LICENSE`, `${TARGET}/OFL.txt`);
